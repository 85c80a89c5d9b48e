#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/workbench/document/project/project.h"
#include "views/graph/graph_panel.h"
#include "views/style/theme.h"

namespace lowerdeck::gui {

/// What the command line asks the window to do.
struct Launch {
    std::string help;  // if there is any, print it and do nothing else
    Project project;   // with the flags laid over it
    Path file;         // of the project, if one was named
    bool isSample = false;
    std::optional<Path> screenshot;
    std::optional<views::Shade> shade;
    std::optional<std::string> language;
    views::Grouping grouping = views::Grouping::Partition;

    // Of `lowerdeck-cli report`, which hands over to this program.
    std::optional<Path> report;
    bool deploys = false;
    bool json = false;
    views::Stage stage = views::Stage::Compiled;
    views::Colouring colouring = views::Colouring::Placement;
};

/// Also saves the recipe if --save-recipe says so.
Result<Launch> parseLaunch(std::span<const char* const> arguments);

}  // namespace lowerdeck::gui
