#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

#include "app/gui/common/controls.h"
#include "app/gui/data/data_dialog.h"
#include "app/gui/tuning/tuning_dialog.h"
#include "app/workbench/tuning/tune.h"
#include "compiler_core/tune/overlay/tuning.h"
#include "views/charts/training_chart.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

constexpr int maxSteps = 1'000'000;

QSpinBox* wholeNumber(const char* name, int lowest, int highest) {
    auto* box = withName(new QSpinBox, name);
    box->setRange(lowest, highest);
    return box;
}

QString accuracyTitle(TrainingLoss loss) {
    return loss == TrainingLoss::Labels ? TuningDialog::tr("Top-1")
                                        : TuningDialog::tr("Agreement with float");
}

QString outcomeOf(const TrainingRecord& record) {
    const std::span<const TrainingPoint> curve = record.curve;
    const std::size_t stretch = (curve.size() + 9) / 10;
    const QString losses =
        TuningDialog::tr("The simulated loss on the training batches went from %1 to %2.")
            .arg(views::numberText(meanOf(curve.first(stretch)).loss),
                 views::numberText(meanOf(curve.last(stretch)).loss));
    const QString state = record.unfinished() ? TuningDialog::tr("Stopped after %1 of %2 steps.")
                                                    .arg(curve.size())
                                                    .arg(record.settings.steps)
                                              : TuningDialog::tr("Finished.");
    return state + ' ' + losses + ' ' + TuningDialog::tr("Deploy to score it on other samples.");
}

class TrainingDialog final : public TuningDialog {
public:
    TrainingDialog(Document& tuned, QWidget* parent)
        : TuningDialog(
              tuned, tr("Quantization-Aware Training"),
              tr("Trains the weights of the quantized layers, starting from the recipe's "
                 "refined or trained ones if it has any. They are saved with the project."),
              parent),
          dataButton_(makeButton("trainingData", {}, this, &TrainingDialog::changeData)),
          loss_(withName(new QComboBox, "loss")),
          steps_(wholeNumber("steps", 1, maxSteps)),
          batch_(wholeNumber("batch", 1, maxSteps)),
          rate_(withName(new QDoubleSpinBox, "rate")),
          seed_(wholeNumber("seed", 0, std::numeric_limits<int>::max())),
          chart_(new views::TrainingChart),
          stopButton_(addButton("stop", tr("&Stop"))),
          resumeButton_(addButton("resume", tr("Res&ume"))),
          startButton_(addButton("start", tr("&Train"))) {
        addFields();
        chart_->setMinimumSize(500, 280);
        body->addSpacing(14);
        body->addWidget(chart_, 1);
        startButton_->setProperty("role", "primary");
        startButton_->setDefault(true);
        connect(startButton_, &QPushButton::clicked, this, [this] { start(false); });
        connect(resumeButton_, &QPushButton::clicked, this, [this] { start(true); });
        connect(stopButton_, &QPushButton::clicked, this, [this] { stop_.request_stop(); });
        connect(&job, &LatestJob::statusChanged, this, &TrainingDialog::showButtons);

        const BuildPtr& build = document.build();
        const bool current = build && build->recipe.tuned == document.recipe().tuned;
        if (const TrainingRecord* record = current ? trainingOf(*build) : nullptr)
            latest_ = *record;
        const TrainingRecord shown = latest_.value_or(
            TrainingRecord{{document.recipe().calibration.value_or(DataSource())}});
        showSettings(shown.settings);
        showCurve(shown);
        if (!shown.curve.empty()) showOutcome(outcomeOf(shown));
        showButtons();
        resize(860, 480);
    }

    /// While training, it stops first and keeps what has been learnt.
    void reject() override {
        closing_ = job.running();
        stop_.request_stop();
        if (!closing_) QDialog::reject();
    }

private:
    void addFields() {
        dataButton_->setMaximumWidth(220);
        loss_->addItems({tr("The labels"), tr("The float model")});  // in the order of TrainingLoss
        rate_->setDecimals(4);
        rate_->setRange(1e-4, 10);
        rate_->setSingleStep(0.01);
        rate_->setToolTip(
            tr("About how many quantization steps a weight may move in one update. It falls to "
               "zero."));
        form->addRow(tr("&Data"), dataButton_);
        form->addRow(tr("&Learn from"), loss_);
        form->addRow(tr("St&eps"), steps_);
        form->addRow(tr("&Batch size"), batch_);
        form->addRow(tr("&Rate"), rate_);
        form->addRow(tr("Seed"), seed_);
    }

    void showSettings(const TrainingSettings& shown) {
        data_ = shown.data;
        dataButton_->setText(views::withoutMnemonics(views::fileName(data_.location)) + "…");
        loss_->setCurrentIndex(static_cast<int>(shown.loss));
        steps_->setValue(static_cast<int>(shown.steps));
        batch_->setValue(static_cast<int>(shown.batch));
        rate_->setValue(shown.rate);
        seed_->setValue(static_cast<int>(shown.seed));
    }

    [[nodiscard]] TrainingSettings chosenSettings() const {
        return {data_,           static_cast<TrainingLoss>(loss_->currentIndex()),
                steps_->value(), batch_->value(),
                rate_->value(),  static_cast<std::uint64_t>(seed_->value())};
    }

    void showCurve(const TrainingRecord& record) {
        chart_->reset(record.settings.steps, accuracyTitle(record.settings.loss));
        for (const auto& [loss, accuracy] : record.curve) chart_->append(loss, accuracy);
    }

    void showButtons() {
        stopButton_->setEnabled(job.running());
        startButton_->setEnabled(!job.running());
        resumeButton_->setEnabled(!job.running() && latest_ && latest_->unfinished());
    }

    void changeData() {
        std::optional data = data_;
        if (!chooseData(DataPurpose::Training, data, document, this)) return;
        TrainingSettings chosen = chosenSettings();
        chosen.data = *data;
        showSettings(chosen);
    }

    void start(bool resume) {
        TrainingRequest request{chosenSettings(), resume};
        if (resume) {
            request.settings = latest_->settings;
            request.settings.steps = steps_->value();
            request.settings.data = data_;
            showSettings(request.settings);
        }
        showCurve({request.settings, resume ? latest_->curve : std::vector<TrainingPoint>()});
        request.listener = [this](const TrainingRecord& record) {
            QMetaObject::invokeMethod(this, [this, point = record.curve.back()] {
                chart_->append(point.loss, point.accuracy);
            });
        };
        // Cancelling the job would drop its result, so Stop has a source of its own.
        stop_ = {};
        const auto work = [builder = document.builder(), recipe = document.recipe(), request,
                           stop = stop_](const Progress& progress) {
            const std::stop_callback follow(progress.stop, [&stop] { stop.request_stop(); });
            return trainRecipe(*builder, recipe, request, {stop.get_token(), progress.listener});
        };
        job.start(tr("Training"), work,
                  [this](const Result<TrainedRecipe>& trained) { finish(trained); });
    }

    void finish(const Result<TrainedRecipe>& trained) {
        if (trained) {
            latest_ = trained->record;
            showOutcome(outcomeOf(*latest_));
            document.setRecipe(trained->recipe, tr("Train"));
        } else {
            showError(trained.error());
        }
        const bool failed = !trained && trained.error().kind != ErrorKind::Cancelled;
        if (std::exchange(closing_, false) && !failed) QDialog::reject();
    }

    DataSource data_;
    std::optional<TrainingRecord> latest_;  // that the recipe's weights come from
    std::stop_source stop_;
    bool closing_ = false;
    QPushButton* dataButton_;
    QComboBox* loss_;
    QSpinBox* steps_;
    QSpinBox* batch_;
    QDoubleSpinBox* rate_;
    QSpinBox* seed_;
    views::TrainingChart* chart_;
    QPushButton* stopButton_;
    QPushButton* resumeButton_;
    QPushButton* startButton_;
};

}  // namespace

void runTrainingDialog(Document& document, QWidget* parent) {
    TrainingDialog(document, parent).exec();
}

}  // namespace lowerdeck::gui
