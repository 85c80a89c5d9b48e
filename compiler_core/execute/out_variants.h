#pragma once

#include "compiler_core/execute/operators.h"

// ExecuTorch's kernels write into tensors that they are given: they are ATen's out variants.

namespace lowerdeck {

/// Whether `out` takes the same arguments, less those that its out tensors make needless.
bool isOutVariant(const Schema& out, const Schema& functional);
/// Null if ExecuTorch's portable library has none.
const Schema* portableOutVariant(const Schema& functional);
/// The same question, of a functional operator's name.
bool hasPortableKernel(const std::string& op);

}  // namespace lowerdeck
