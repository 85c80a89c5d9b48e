#pragma once

#include "compiler_core/base/files.h"

namespace lowerdeck {

/// A file or folder of `resources/`, such as "sample/fashion.pt2". It is found from the running
/// program, in a build tree as in an installation, at ../share/lowerdeck.
Result<Path> findResource(const Path& name);

/// The user's cache folder for Lowerdeck, created if need be. Anything in it may be deleted.
Result<Path> cacheFolder();

}  // namespace lowerdeck
