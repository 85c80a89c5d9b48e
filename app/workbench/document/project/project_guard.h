#pragma once

#include "app/workbench/document/project/project.h"
#include "app/workbench/guard/overwrite_guard.h"

namespace lowerdeck {

/// Protects every file that the project and its runs name. Its own `file`, which may be empty, can
/// be replaced by an output of FileContent::Project alone.
void addProject(OverwriteGuard& guard, const Project& project, const Path& file);

/// A file that is about to be written; or, with `entries`, a folder and the names written in it.
struct Destination {
    Path path;
    FileContent content = FileContent::Other;
    std::vector<std::string> entries;
};

/// Fails if writing there would destroy a file of the project, or one of another kind.
Result<void> checkDestination(const Project& project, const Path& file,
                              const Destination& destination);

}  // namespace lowerdeck
