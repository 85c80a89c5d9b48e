#pragma once

#include <QWidget>

#include "device_connectors/connector.h"

class QAction;
class QLabel;
class QToolButton;

namespace lowerdeck {
class Document;
class Session;
}  // namespace lowerdeck

namespace lowerdeck::views {
class ChoiceBox;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

/// The toolbar's choice of device, and the status light, which opens the device manager.
class DevicePicker : public QWidget {
    Q_OBJECT

public:
    DevicePicker(Session& session, QAction* manage);

private:
    void readSaved();
    void showChoices();
    void showLight();

    Session& session_;
    Document& document_;
    std::vector<DeviceSettings> saved_;
    QLabel* caption_;
    views::ChoiceBox* box_;
    QToolButton* light_;
};

}  // namespace lowerdeck::gui
