#pragma once

#include <QWidget>

#include "app/workbench/diagnosis/compare.h"

namespace lowerdeck::gui {

/// Asks what a comparison is to check. False if the user cancels.
bool editLimits(CompareOptions& options, QWidget* parent);

}  // namespace lowerdeck::gui
