#include <QFileDialog>
#include <QPushButton>

#include "app/gui/experiments/cells.h"
#include "app/gui/experiments/experiments_tab.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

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
            const views::Selection culprit = selectionOf(report()->culprit->origins);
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

    static QString verdictText(const Bisection& found) {
        if (found.culprit) return tr("%1 is at fault").arg(views::text(found.culprit->name));
        return found.verdict == Bisection::Verdict::Agrees
                   ? tr("The device agrees with the simulation")
                   : tr("The device differs, but moving no one operator cures it");
    }

    void showBisection(const Bisection& found) {
        views::Table table{
            .columns = {{tr("Run")}, {tr("Outcome")}, {tr("SNR against the simulation"), true}}};
        const auto addRow = [&](const QString& what, bool differs, double snrDb) {
            table.rows.push_back({{what},
                                  {differs ? tr("Differs") : tr("Agrees"),
                                   {},
                                   {},
                                   differs ? views::iconOf(Severity::Warning) : QIcon()},
                                  {views::decibelText(snrDb), snrDb}});
        };
        for (const auto& [what, snrDb, differs] : found.steps)
            addRow(views::sentence(what), differs, snrDb);
        if (const std::optional<Reproducer>& reproducer = found.reproducer)
            addRow(tr("The reproducer."), reproducer->showsFault, reproducer->gap.snrDb());

        Answer answer;  // the same for every row
        if (found.culprit) answer.nodes = selectionOf(found.culprit->origins);
        if (!found.edit.empty()) {
            answer.edit = [this, edit = found.edit](const Recipe& current) {
                return edited(current, edit, document.subject().model->origins);
            };
            answer.description = tr("Keep the Fault off the Delegate");
        }
        const std::size_t rows = table.rows.size();
        show(std::move(table), std::vector(rows, answer), rows - 1,
             views::dotted(
                 {verdictText(found),
                  views::phrase(found.device) + ", " + views::provenanceText(found.provenance),
                  tr("runs: %1").arg(found.runs)}));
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
