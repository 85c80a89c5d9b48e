#pragma once

#include <QWidget>

#include "app/workbench/document/session.h"

namespace lowerdeck::gui {

/// Adds, edits, tests, cleans and removes devices, and ticks those that Deploy runs on. Changes
/// take effect at once.
void runDeviceManager(Session& session, QWidget* parent);

}  // namespace lowerdeck::gui
