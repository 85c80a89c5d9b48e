#include <QFileDialog>

#include "app/gui/common/controls.h"
#include "app/gui/experiments/experiment.h"
#include "app/workbench/experiments/experiment_reports.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

class BisectPage final : public Experiment {
public:
    explicit BisectPage(Session& owner)
        : Experiment(owner, owner.analyses.bisection, "bisect",
                     {tr("Bisect"), tr("Bisect"), tr("&Bisect a Fault")},
                     tr("Finds the operator that the chosen device computes otherwise than the "
                        "simulation, and cuts it out for its vendor.")),
          save_(makeButton("saveReproducer", tr("Save Reproducer…"), this, &BisectPage::save)) {
        addControl(save_);
        connect(&session.analyses.bisection, &Analysis::ended, this, [this] {
            if (!bisection() || !bisection()->culprit) return;
            const views::Selection culprit = views::selectionOf(bisection()->culprit->origins);
            if (!culprit.empty()) document.select(culprit);
        });
    }

protected:
    void start() override { session.analyses.startBisection(); }

    std::optional<Findings> findings() override {
        save_->setEnabled(bisection() && bisection()->reproducer);
        if (!bisection()) return std::nullopt;
        const Bisection& found = *bisection();
        Answer answer;  // the same for every row
        if (found.culprit) answer.nodes = views::selectionOf(found.culprit->origins);
        if (!found.edit.empty()) {
            answer.edit = [this, edit = found.edit](const Recipe& current) {
                return edited(current, edit, document.model()->origins);
            };
            answer.description = tr("Keep the Fault off the Delegate");
        }
        report::Section section = report::bisectSection(found);
        const std::size_t rows = section.table.rows.size();
        return Findings{std::move(section), std::vector(rows, answer), rows - 1};
    }

private:
    [[nodiscard]] const std::optional<Bisection>& bisection() const {
        return session.analyses.bisection.report();
    }

    void save() {
        const QString folder =
            QFileDialog::getSaveFileName(this, tr("A New Folder for the Reproducer"), "reproducer");
        if (folder.isEmpty() || !bisection() || !bisection()->reproducer) return;
        session.exporter.writeNow({folder.toStdString()}, [this](const Path& path) {
            return saveReproducer(*bisection()->reproducer, path);
        });
    }

    QPushButton* save_;
};

}  // namespace

Experiment* makeBisectPage(Session& session) {
    return new BisectPage(session);
}

}  // namespace lowerdeck::gui
