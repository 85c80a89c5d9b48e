#pragma once

#include "compiler_core/backends/toolbox.h"

namespace lowerdeck {

/// A file or folder of `resources/`, such as "sample/fashion.pt2". It is found from the running
/// program, in a build tree as in an installation, at ../share/lowerdeck.
Result<Path> findResource(const Path& name);

/// The user's cache folder for Lowerdeck, created if need be. Anything in it may be deleted.
Result<Path> cacheFolder();

/// This installation's programs, and the vendors' tools in the user's data folder.
Result<Toolbox> findToolbox();

}  // namespace lowerdeck
