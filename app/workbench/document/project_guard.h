#pragma once

#include "app/workbench/document/project.h"
#include "app/workbench/guard/overwrite_guard.h"

namespace lowerdeck {

/// Protects every file that the project and its runs name. Its own `file`, which may be empty, can
/// be replaced by an output of FileContent::Project alone.
void addProject(OverwriteGuard& guard, const Project& project, const Path& file);

}  // namespace lowerdeck
