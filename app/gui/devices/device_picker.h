#pragma once

#include <QWidget>

#include "app/workbench/document/session.h"

namespace lowerdeck::gui {

/// The toolbar's choice of device, and the status light, which opens the device manager.
QWidget* makeDevicePicker(Session& session, QAction* manage);

}  // namespace lowerdeck::gui
