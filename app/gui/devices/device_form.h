#pragma once

#include <QWidget>

#include "device_connectors/connector.h"

namespace lowerdeck::gui {

/// Asks for one device's settings. It stays open, and says why, until `save` takes them.
bool editDevice(const QString& title, const DeviceSettings& settings,
                const std::function<Result<void>(const DeviceSettings&)>& save, QWidget* parent);

}  // namespace lowerdeck::gui
