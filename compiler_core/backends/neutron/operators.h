#pragma once

#include "compiler_core/backends/neutron/fragment.h"

// For each operator that Neutron takes: what it needs before types are final, and its lowering.
//
// An operator that NXP's converter leaves behind is fatal, so these emit only what ExecuTorch's own
// NXP back end gives it, within the same limits.

namespace lowerdeck::neutron {

inline Traits int8(Layout layout, RangeRule range = RangeRule::Own) {
    return {.precisions = {schemes::a8w8}, .layout = layout, .range = range};
}

/// The traits of what `lower` always refuses. It is asked at once, so its reason is the one shown.
inline Traits refused() {
    return {};
}

/// "its {what} is {value}; Neutron allows up to {most}"
Result<void> requireAtMost(std::string_view what, std::int64_t value, std::int64_t most);

// lower_windows.cpp
Traits traits(const Conv2d& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Conv2d& op, FragmentBuilder& npu);
Traits traits(const ConvTranspose2d& op, const Graph& graph, const Node& node);
Result<Operand> lower(const ConvTranspose2d& op, FragmentBuilder& npu);
Traits traits(const MaxPool2d& op, const Graph& graph, const Node& node);
Result<Operand> lower(const MaxPool2d& op, FragmentBuilder& npu);
Traits traits(const AvgPool2d& op, const Graph& graph, const Node& node);
Result<Operand> lower(const AvgPool2d& op, FragmentBuilder& npu);
Traits traits(const Resize& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Resize& op, FragmentBuilder& npu);

// lower_algebra.cpp
Traits traits(const Linear& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Linear& op, FragmentBuilder& npu);
Traits traits(const MatMul& op, const Graph& graph, const Node& node);
Result<Operand> lower(const MatMul& op, FragmentBuilder& npu);
Traits traits(const Reduce& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Reduce& op, FragmentBuilder& npu);
Traits traits(const Softmax& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Softmax& op, FragmentBuilder& npu);

// lower_elementwise.cpp
Traits traits(const Binary& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Binary& op, FragmentBuilder& npu);
Traits traits(const Unary& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Unary& op, FragmentBuilder& npu);
Traits traits(const Clamp& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Clamp& op, FragmentBuilder& npu);
Traits traits(const Convert& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Convert& op, FragmentBuilder& npu);

// lower_movement.cpp
Traits traits(const Reshape& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Reshape& op, FragmentBuilder& npu);
Traits traits(const Permute& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Permute& op, FragmentBuilder& npu);
Traits traits(const Reorder& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Reorder& op, FragmentBuilder& npu);
Traits traits(const Expand& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Expand& op, FragmentBuilder& npu);
Traits traits(const Slice& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Slice& op, FragmentBuilder& npu);
Traits traits(const Pad& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Pad& op, FragmentBuilder& npu);
Traits traits(const Concat& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Concat& op, FragmentBuilder& npu);
/// Reflection pads alone.
Traits traits(const Aten& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Aten& op, FragmentBuilder& npu);

/// A layer's weights or bias, or a run of their output channels, with scales to match. `axis` is
/// where those channels lie in `values`, and must be 0 for a run.
Operand channelsOf(FragmentBuilder& npu, std::size_t input, const Tensor& values, std::int64_t axis,
                   std::int64_t first, std::int64_t count);
/// Fails unless a layer's products can be scaled to its result.
Result<void> requireLayer(const FragmentBuilder& npu);

}  // namespace lowerdeck::neutron
