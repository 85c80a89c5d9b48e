#pragma once

#include <vector>

#include "compiler_core/base/files.h"
#include "compiler_core/base/progress.h"

namespace lowerdeck {

/// The path, then what it links to, and so on.
std::vector<Path> linkChain(const Path& path);

/// What is directly in the folder, sorted. Nothing if it cannot be listed.
std::vector<Path> folderEntries(const Path& folder);

/// Creates the folder and its parents, unless they exist.
Result<void> createFolders(const Path& folder);

/// Waits for other threads and processes that update `file`, and keeps them waiting while the
/// result lives. Hold it from reading the file to replacing it. The lock is on the file's folder,
/// which must exist, so hold one at a time.
Result<Descriptor> lockForUpdate(const Path& file, const Progress& progress = {});

/// A hidden name in `folder` that no other write uses.
Path temporaryPathIn(const Path& folder);
/// Removes the files and folders of such names whose writer was killed.
void removeAbandonedIn(const Path& folder);

}  // namespace lowerdeck
