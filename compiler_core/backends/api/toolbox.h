#pragma once

#include <string_view>

#include "compiler_core/base/files.h"

namespace lowerdeck {

/// Where the programs that vendors' back ends need are on this computer.
struct Toolbox {
    Path python;     // has NumPy
    Path scripts;    // our own Python: resources/python
    Path plugins;    // our own plug-ins for the runner
    Path runtime;    // the `executorch` folder of the wheel that the runner links
    Path installed;  // holds a folder for each tool that `lowerdeck-cli install` fetched

    /// The folder that pip installed a tool into. Fails with ErrorKind::MissingTool.
    [[nodiscard]] Result<Path> find(std::string_view name, std::string_view title) const;
    /// `plugins`/`name`.so
    [[nodiscard]] Result<Path> plugin(std::string_view name) const;
};

/// An installation's programs, and the vendors' tools in the user's data folder.
Result<Toolbox> toolboxAt(const Path& prefix);
/// Of the installation that the running program belongs to.
Result<Toolbox> findToolbox();

/// Written last into a tool's folder, so one without it is what an interrupted install left.
inline constexpr std::string_view receiptName = ".receipt";

}  // namespace lowerdeck
