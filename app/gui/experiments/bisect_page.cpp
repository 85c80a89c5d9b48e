#include <QFileDialog>
#include <QPushButton>

#include "app/gui/experiments/cells.h"
#include "app/gui/experiments/experiments_tab.h"
#include "app/workbench/experiments/bisect.h"
#include "views/panels/widgets.h"
#include "views/wording.h"

namespace lowerdeck::gui {
namespace {

class BisectPage final : public Experiment {
public:
    BisectPage(Document& open, QObject* parent)
        : Experiment(open, "bisect",
                     {tr("Bisect"), tr("Bisect"),
                      tr("Finds the operator that the chosen device computes otherwise than the "
                         "simulation, and cuts it out for its vendor.")},
                     parent),
          save_(new QPushButton(tr("Save Reproducer…"))) {
        save_->setObjectName("saveReproducer");
        save_->setEnabled(false);
        addControl(save_);
        connect(save_, &QPushButton::clicked, this, &BisectPage::save);
    }

    void start() override {
        forget();
        BisectOptions options{document.project().data};
        if (options.data)
            options.data->limit.reset();  // that is for scoring; a few samples do here
        const auto work = [options, builder = document.subject().builder,
                           recipe = document.recipe(),
                           source = deviceSource()](const Progress& progress) -> Result<Bisection> {
            const std::shared_ptr<Device> device = LD_TRY(source());
            if (!device)
                return fail(
                    "bisect compares a device with the simulation in LibTorch; name another "
                    "device");
            return bisect(*builder, LD_TRY(builder->build(recipe, progress)), *device, options,
                          progress);
        };
        run(work, [this](const Bisection& found) { showBisection(found); });
    }

private:
    void forget() override {
        reproducer_.reset();
        save_->setEnabled(false);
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
                                   differs ? views::iconOf(views::Severity::Warning) : QIcon()},
                                  {views::decibelText(snrDb), snrDb}});
        };
        for (const auto& [what, snrDb, differs] : found.steps)
            addRow(views::sentence(what), differs, snrDb);
        reproducer_ = found.reproducer;
        save_->setEnabled(reproducer_.has_value());
        if (reproducer_)
            addRow(tr("The reproducer."), reproducer_->showsFault, reproducer_->gap.snrDb());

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
        if (!answer.nodes.empty()) document.select(answer.nodes);
    }

    void save() {
        const QString folder = QFileDialog::getSaveFileName(
            page(), tr("A New Folder for the Reproducer"), "reproducer");
        if (folder.isEmpty() || !reproducer_) return;
        const Result<void> saved = saveReproducer(*reproducer_, folder.toStdString());
        if (saved) {
            Q_EMIT logged(tr("Saved %1").arg(folder));
        } else {
            showError(saved.error());
        }
    }

    QPushButton* save_;
    std::optional<Reproducer> reproducer_;
};

}  // namespace

Experiment* bisectExperiment(Document& document, QObject* parent) {
    return new BisectPage(document, parent);
}

}  // namespace lowerdeck::gui
