#pragma once

#include <QDialog>
#include <QTimer>

#include "app/workbench/document/document.h"
#include "app/workbench/document/preview.h"

class QLabel;
class QListWidget;

namespace lowerdeck::views {
class Banner;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

class DataForm;

/// Asks for a data set and shows its first samples. It accepts only one that the model can read.
class DataDialog : public QDialog {
    Q_OBJECT

public:
    enum class Purpose : std::uint8_t { Calibration, Test, Training };

    DataDialog(Purpose purpose, const DataSource& initial, const Document& document,
               QWidget* parent);

    /// Once accepted: the data, or none if the user chose to test without any.
    [[nodiscard]] const std::optional<DataSource>& source() const { return source_; }

private:
    void startPreview();
    void showPreview(const Result<DataPreview>& preview);

    OpenedFile file_;
    std::shared_ptr<const Plan> stored_;  // whose inputs raw test data holds
    std::optional<DataSource> source_;
    DataForm* form_;
    QLabel* summary_;
    QListWidget* samples_;
    views::Banner* error_;
    views::Banner* warnings_;
    QPushButton* use_;
    QTimer typingPause_;
    LatestJob reading_;
};

}  // namespace lowerdeck::gui
