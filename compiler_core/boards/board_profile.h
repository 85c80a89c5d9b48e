#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler_core/boards/memory_account.h"

namespace lowerdeck {

/// What a build needs to know of its board. A recipe holds a copy, and so needs no board file.
struct BoardProfile {
    std::string name;  // as --board takes it: a name, or a file's path
    std::string title;
    std::vector<std::string> targets;  // the usual one first
    /// For the targets that have such options, where the recipe does not set them.
    std::map<std::string, std::string> options;
    double clockHz = 0;
    BoardMemory memory;

    bool operator==(const BoardProfile&) const = default;
};

/// By a board's name or file, as `loadBoard` takes them.
Result<BoardProfile> loadProfile(std::string_view nameOrPath);

/// Whether `loadBoard` takes it for a path.
bool namesBoardFile(std::string_view name);

/// None unless the core is a Cortex-M.
std::optional<bool> hasHelium(std::string_view core);

/// "4096", "0x9000_0000", "256K" or "7.5 MiB". K and M count in 1,024s, as data sheets do.
std::optional<std::uint64_t> parsedAmount(std::string text);

}  // namespace lowerdeck
