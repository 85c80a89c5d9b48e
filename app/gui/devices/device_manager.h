#pragma once

#include <QDialog>

#include "app/workbench/devices/doctor.h"
#include "app/workbench/document/session.h"

class QCheckBox;
class QLabel;
class QPushButton;
class QTreeWidget;

namespace lowerdeck::gui {

/// Adds, edits, tests and removes devices, and ticks those that Deploy runs on. Changes take effect
/// at once.
class DeviceManager : public QDialog {
    Q_OBJECT

public:
    DeviceManager(Session& session, QWidget* parent);

private:
    void arrange();
    void showDevices(const std::string& current);
    void showHealth();
    void showFound();
    [[nodiscard]] std::string currentName() const;
    [[nodiscard]] const DeviceSettings* currentSaved() const;

    void useTicked();
    /// `replaced` is empty for a new device.
    void edit(const DeviceSettings& settings, const std::string& replaced);
    void remove();
    void look();

    Session& session_;
    Document& document_;
    std::vector<DeviceSettings> saved_;
    Discovery found_;
    QString problem_;  // with the file of saved devices
    QTreeWidget* devices_;
    QLabel* detail_;
    QCheckBox* split_;
    QTreeWidget* attached_;
    QLabel* lookNote_;
    QPushButton* edit_ = nullptr;
    QPushButton* test_ = nullptr;
    QPushButton* remove_ = nullptr;
    QPushButton* addFound_ = nullptr;
    LatestJob looking_;
};

}  // namespace lowerdeck::gui
