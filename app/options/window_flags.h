#pragma once

#include "app/options/flags.h"

// The options of the window's program. They have no Qt in them, since `lowerdeck-cli report` takes
// them too.

namespace lowerdeck {

/// Started under this name, the window's program writes a report and shows nothing.
inline constexpr const char* reportCommand = "lowerdeck-cli report";

struct WindowFlags {
    ModelSource model;
    RecipeFlags recipe;
    DataFlags data;
    Flag device;
    Flag screenshot;
    Flag report;
    Flag language;
    // Each is a value of the enumeration of that name in views/.
    std::optional<std::size_t> shade;
    std::size_t grouping = 0;
    std::size_t stage = 1;
    std::size_t colouring = 0;
};

void addWindowOptions(Options& options, WindowFlags& flags);
void addReportOptions(Options& options, WindowFlags& flags);

}  // namespace lowerdeck
