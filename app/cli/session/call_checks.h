#pragma once

#include <string>
#include <vector>

#include "app/cli/session/invocation.h"
#include "app/workbench/models/finished_files.h"

// Slips in a call that parses, found before they cost time or a file.

namespace lowerdeck::cli {

/// Fails if the command or one of its flags is meant for another kind of file.
Result<void> requireFittingFile(const Invocation& call, FileKind kind);

/// Fails if an output would replace an input or another output.
Result<void> requireOutputsApart(const Invocation& call, const Recipe& recipe);

Result<void> requireOutputFolders(const Invocation& call);
/// All three, for the file that the call names.
Result<FileKind> requireFittingCall(const Invocation& call);

/// A note for each rule that names one node, but also the kind of others.
std::vector<std::string> ambiguousNames(const Recipe& recipe, const Origins& origins);

/// A note if nothing was delegated because the target runs no float.
std::optional<std::string> missingQuantization(const Build& build);

}  // namespace lowerdeck::cli
