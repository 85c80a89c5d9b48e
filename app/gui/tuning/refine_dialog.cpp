#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

#include "app/gui/tuning/tuning_dialog.h"
#include "app/workbench/tuning/tune.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

class RefineDialog final : public TuningDialog {
public:
    RefineDialog(Document& tuned, QWidget* parent)
        : TuningDialog(
              tuned, tr("Refine"),
              tr("Equalizes channels, raises the precision of sensitive tensors, and rounds "
                 "the weights so that their errors cancel. It needs no labels. Every fifth "
                 "calibration sample is held back, and a step stays only if it helps there."),
              parent),
          promoted_(new QSpinBox) {
        promoted_->setObjectName("promoted");
        promoted_->setRange(0, 100);
        promoted_->setSuffix(tr("% of the model"));
        promoted_->setValue(qRound(100 * RefinementOptions().promoted));
        promoted_->setToolTip(tr("Nodes in 16 bits or float are more exact, but slower."));
        form->addRow(tr("May leave &int8"), promoted_);
        body->addStretch();

        QPushButton* cancel = addButton("cancel", tr("Cancel"));
        QPushButton* go = addButton("start", tr("&Refine"));
        go->setProperty("role", "primary");
        go->setDefault(true);
        cancel->setEnabled(false);
        connect(go, &QPushButton::clicked, this, &RefineDialog::start);
        connect(cancel, &QPushButton::clicked, this, [this] {
            job.cancel();
            showOutcome(tr("Cancelled. The recipe is as it was."));
        });
        connect(this, &QDialog::rejected, &job, &LatestJob::cancel);
        connect(&job, &LatestJob::statusChanged, this, [this, go, cancel] {
            go->setEnabled(!job.running());
            cancel->setEnabled(job.running());
        });
        resize(580, 340);
    }

private:
    void start() {
        const RefinementOptions options{promoted_->value() / 100.0};
        const auto work = [builder = document.builder(), recipe = document.recipe(),
                           options](const Progress& progress) {
            return refineRecipe(*builder, recipe, options, progress);
        };
        job.start(tr("Refining"), work, [this](const Result<RefinedRecipe>& refined) {
            refined ? finish(*refined) : showError(refined.error());
        });
    }

    void finish(const RefinedRecipe& refined) {
        const RefinementReport& report = refined.report;
        QStringList lines{tr("On %1 held-back samples, the simulated SNR went from %2 to %3 dB.")
                              .arg(report.heldBack)
                              .arg(report.snrBefore, 0, 'f', 1)
                              .arg(report.snrAfter, 0, 'f', 1)};
        for (const RefinementReport::Step& step : report.steps) {
            lines << (step.kept ? tr("Kept, %1 dB: %2") : tr("Dropped, %1 dB: %2"))
                         .arg(QString::asprintf("%+.1f", step.gain), views::clause(step.what));
        }
        showOutcome(lines.join('\n'));
        document.setRecipe(refined.recipe, tr("Refine"));
    }

    QSpinBox* promoted_;
};

}  // namespace

void runRefineDialog(Document& document, QWidget* parent) {
    RefineDialog(document, parent).exec();
}

}  // namespace lowerdeck::gui
