#pragma once

#include "app/gui/tuning/tuning_dialog.h"
#include "compiler_core/tune/overlay/tuning.h"

class QComboBox;
class QDoubleSpinBox;
class QSpinBox;

namespace lowerdeck {
struct TrainedRecipe;
}  // namespace lowerdeck

namespace lowerdeck::views {
class TrainingChart;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

/// Trains the document's quantized model. Each run, stopped or finished, is one undoable change.
class TrainingDialog : public TuningDialog {
    Q_OBJECT

public:
    TrainingDialog(Document& document, QWidget* parent);

    /// While training, it stops first and keeps what has been learnt.
    void reject() override;

private:
    void addFields();
    void showSettings(const TrainingSettings& shown);
    void showCurve(const TrainingRecord& record);
    void showButtons();
    void chooseData();
    [[nodiscard]] TrainingSettings chosenSettings() const;
    void start(bool resume);
    void finish(const Result<TrainedRecipe>& trained);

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

}  // namespace lowerdeck::gui
