#pragma once

#include "app/workbench/tools/vendor_tools.h"

class QWidget;

namespace lowerdeck::gui {

/// Shows what would be downloaded, and the tool's licence notice if it has one. Agreeing accepts
/// it.
bool agreesToInstall(const VendorTool& tool, QWidget* window);

}  // namespace lowerdeck::gui
