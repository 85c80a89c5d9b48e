#pragma once

#include <QDialog>
#include <map>

#include "device_connectors/connector.h"

class QComboBox;
class QLineEdit;
class QScrollArea;

namespace lowerdeck::views {
class Banner;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

/// Asks for one device's settings. It stays open, and says why, until `save` takes them.
class DeviceForm : public QDialog {
    Q_OBJECT

public:
    using Saver = std::function<Result<void>(const DeviceSettings& settings)>;

    DeviceForm(const QString& title, const DeviceSettings& settings, Saver save, QWidget* parent);

    void accept() override;

private:
    [[nodiscard]] const Connector& connector() const;
    [[nodiscard]] std::map<std::string, std::string> options() const;
    void followUrl();
    void showOptions(const std::map<std::string, std::string>& values);
    QWidget* fieldFor(const DeviceOption& option, const QString& value);

    Saver save_;
    QLineEdit* name_;
    QComboBox* kind_;
    QLineEdit* url_;
    QScrollArea* options_;
    views::Banner* problem_;
    std::map<std::string, std::function<QString()>> readers_;
};

}  // namespace lowerdeck::gui
