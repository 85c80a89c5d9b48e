#pragma once

#include "compiler_core/base/files.h"

// Where the installation and the user's own files are.

namespace lowerdeck {

/// The folder above the running program's, in a build tree as in an installation.
Result<Path> installationPrefix();
/// A file or folder of `resources/`, such as "sample/fashion.pt2", at share/lowerdeck.
Result<Path> findResource(const Path& name);

/// The user's cache folder for Lowerdeck, created if need be. Anything in it may be deleted.
Result<Path> cacheFolder();
/// Holds the user's devices and boards. It may not exist yet.
Result<Path> configFolder();
/// Holds what is installed on request. It may not exist yet.
Result<Path> dataFolder();

/// Empty if it is not set.
std::string environmentVariable(const char* name);

/// The program of that name on the PATH, or at that path, if it can be executed.
std::optional<Path> findProgram(std::string_view name);

}  // namespace lowerdeck
