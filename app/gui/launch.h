#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/workbench/document/project.h"

namespace lowerdeck::gui {

/// What the command line asks the window to do.
struct Launch {
    std::string help;  // if there is any, print it and do nothing else
    Project project;   // with the flags laid over it
    Path file;         // of the project, if one was named
    std::optional<Path> screenshot;
};

/// Also saves the recipe if --save-recipe says so.
Result<Launch> parseLaunch(std::span<const char* const> arguments);

}  // namespace lowerdeck::gui
