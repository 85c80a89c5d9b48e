#pragma once

#include <string>
#include <vector>

#include "compiler_core/builder/builder.h"

namespace lowerdeck {

/// Writes each partition as its vendor's compiler reads it ("partition_1.tflite"), that compiler's
/// reports if it has run ("partition_1_summary.csv"), and "delegation_info.txt". It creates the
/// folder, and removes what an earlier call wrote there and this one does not. All
/// files change or none. Returns them.
Result<std::vector<Path>> writeIntermediates(const Build& build, const Path& folder);

/// The names that it may write or remove, for the overwrite guard.
inline std::vector<std::string> intermediateEntries() {
    return {"partition_*", "delegation_info.txt"};
}

/// How many nodes are delegated and how many are not: in all, and by operator.
std::string delegationInfo(const Build& build);

}  // namespace lowerdeck
