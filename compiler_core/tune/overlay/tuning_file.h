#pragma once

#include "compiler_core/base/files.h"
#include "compiler_core/tune/overlay/tuning.h"

// An .ldweights file is one line of JSON with a format version, and then the tensors that it lists.

namespace lowerdeck {

/// Writes it into `folder`, under the name that its hash gives.
Result<TunedWeights> saveTuning(const Tuning& tuning, const Path& folder);
/// The same, into the user's cache folder.
Result<TunedWeights> cacheTuning(const Tuning& tuning);
/// Fails unless the file has the hash.
Result<Tuning> loadTuning(const TunedWeights& weights);

}  // namespace lowerdeck
