#pragma once

#include <QWidget>

#include "app/workbench/document/deployments.h"

namespace lowerdeck::gui {

/// Asks about each saved device whose firmware a run would replace, and saves a yes with the
/// device. False if the user declines.
bool agreesToOverwrite(Deployments& deployments, const std::vector<std::string>& names,
                       QWidget* parent);

}  // namespace lowerdeck::gui
