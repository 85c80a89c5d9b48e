#include <QFileDialog>
#include <QPushButton>

#include "app/gui/experiments/experiments_tab.h"
#include "app/workbench/experiments/experiment_reports.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

class BisectPage final : public Experiment {
public:
    BisectPage(Document& open, QObject* parent)
        : Experiment(open, open.experiments().bisection, "bisect",
                     {tr("Bisect"), tr("Bisect"),
                      tr("Finds the operator that the chosen device computes otherwise than the "
                         "simulation, and cuts it out for its vendor.")},
                     parent),
          save_(new QPushButton(tr("Save Reproducer…"))) {
        save_->setObjectName("saveReproducer");
        save_->setEnabled(false);
        addControl(save_);
        connect(save_, &QPushButton::clicked, this, &BisectPage::save);
        connect(&open.experiments().bisection, &ExperimentJob::ended, this, [this] {
            if (!report() || !report()->culprit) return;
            const views::Selection culprit = views::selectionOf(report()->culprit->origins);
            if (!culprit.empty()) document.select(culprit);
        });
    }

    void start() override { document.experiments().startBisection(); }

protected:
    bool showReport() override {
        save_->setEnabled(report() && report()->reproducer);
        if (report()) showBisection(*report());
        return report().has_value();
    }

private:
    [[nodiscard]] const std::optional<Bisection>& report() const {
        return document.experiments().bisection.report();
    }

    void showBisection(const Bisection& found) {
        Answer answer;  // the same for every row
        if (found.culprit) answer.nodes = views::selectionOf(found.culprit->origins);
        if (!found.edit.empty()) {
            answer.edit = [this, edit = found.edit](const Recipe& current) {
                return edited(current, edit, document.subject().model->origins);
            };
            answer.description = tr("Keep the Fault off the Delegate");
        }
        report::Section section = report::bisectSection(found);
        const std::size_t rows = section.table.rows.size();
        show(std::move(section), std::vector(rows, answer), rows - 1);
    }

    void save() {
        const QString folder = QFileDialog::getSaveFileName(
            page(), tr("A New Folder for the Reproducer"), "reproducer");
        if (folder.isEmpty() || !report() || !report()->reproducer) return;
        const Result<void> saved = saveReproducer(*report()->reproducer, folder.toStdString());
        if (saved) {
            Q_EMIT logged(tr("Saved %1").arg(folder));
        } else {
            showError(saved.error());
        }
    }

    QPushButton* save_;
};

}  // namespace

Experiment* bisectExperiment(Document& document, QObject* parent) {
    return new BisectPage(document, parent);
}

}  // namespace lowerdeck::gui
