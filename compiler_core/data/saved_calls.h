#pragma once

#include "compiler_core/base/formats/pickle.h"
#include "compiler_core/data/records.h"

// Files that each hold the arguments of one call of the model.

namespace lowerdeck {

/// The example inputs that a .pt2 stores, as one sample.
Result<Records> openExampleInputs(const DataRequest& request);

/// Whether a file's root is one call's arguments, and not a list of samples.
bool isSavedCall(const Pickled& root, std::size_t inputs);

/// A sample a file, as `torch.save` wrote it: a tensor, a tuple or a dict. `files` are paths within
/// `folder`.
Records openSavedCalls(const DataRequest& request, const Path& folder,
                       std::vector<std::string> files);

}  // namespace lowerdeck
