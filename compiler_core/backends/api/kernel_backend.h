#pragma once

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck {

/// One node as kernel calls. Operands count its own slots, of which the first are the node's
/// inputs.
struct KernelSequence : LoweredNode {
    explicit KernelSequence(const LoweringContext& context);

    /// A temporary or a constant.
    Operand add(Slot slot);
    /// Appends a call of a kernel's out variant, and returns its one result.
    Operand call(std::string kernel, std::vector<Argument> arguments, TensorType type);

    ValueId node;
    std::vector<Slot> slots;
    std::vector<Instruction> instructions;
    Operands results;
};

/// A back end whose `lower` returns a KernelSequence, or null for an ExtraResult.
class KernelBackend : public Backend {
public:
    [[nodiscard]] BackendKind kind() const final { return BackendKind::Kernels; }
    void emit(const EmitContext& context, Method& method) const final;
};

}  // namespace lowerdeck
