#pragma once

#include "compiler_core/backends/api/target.h"

namespace lowerdeck {

/// One node as kernel calls. Operands count its own slots, of which the first are its inputs.
struct KernelSequence {
    std::vector<Slot> slots;
    std::vector<Instruction> instructions;
    Operands results;
};

/// Writes the node's ATen spelling as kernel calls. Kernels get contiguous, dequantized tensors;
/// only pure movement runs on integers, and only conversions see channels-last.
Result<KernelSequence> lowerToKernels(const LoweringContext& context);

}  // namespace lowerdeck
