#pragma once

#include "app/gui/launch.h"
#include "app/gui/window/shell.h"

// The window at work with nobody in front of it.

namespace lowerdeck::gui {

inline constexpr QSize smallScreen{1366, 768};

/// Naming code on the command line is agreeing to run it. Naming a project is not.
Consent consentOf(const Launch& launch);

/// Handles events until no work is left and all is drawn.
void settle(const MainWindow& window);
/// Does it, and settles. Fails if the session reports a failure, or the recipe does not build.
Result<void> perform(Shell& shell, const std::function<void(Session&)>& command);

Result<void> saveScreenshot(QWidget& window, const Path& path);
Result<void> takeScreenshot(const Launch& launch, Shell& shell);
/// Builds, deploys if there is data, and exports, with no window.
Result<void> writeReport(const Launch& launch);

}  // namespace lowerdeck::gui
