#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/files.h"
#include "compiler_core/base/progress.h"

// Vendors' tools, which are installed on request from the lists in resources/tools.

namespace lowerdeck {

struct VendorTool {
    std::string name;    // "vela"
    std::string title;   // for people
    std::string notice;  // about its licence; if there is one, the user must accept it first
    std::vector<std::string> requirements;  // as pip takes them: "ethos-u-vela==5.2.0"
    std::vector<std::string> pipOptions;
    Path folder;  // where it goes

    /// Whether the folder holds exactly these requirements now.
    [[nodiscard]] bool installed() const;
};

/// In the order of their names.
Result<std::vector<VendorTool>> vendorTools();
/// The same for the lists in one folder, to be installed into another.
Result<std::vector<VendorTool>> vendorToolsIn(const Path& lists, const Path& destination);
Result<VendorTool> findVendorTool(std::string_view name);

/// The tool that would mend an error of kind MissingTool, if it is one that we can install.
std::optional<VendorTool> toolWantedBy(const Error& error);

enum class Licence : std::uint8_t { NotAsked, Accepted };

/// Downloads the tool with pip, unless it is installed. A failure or a stop leaves what was there.
Result<void> installTool(const VendorTool& tool, Licence licence, const Progress& progress = {});

}  // namespace lowerdeck
