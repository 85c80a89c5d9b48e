#pragma once

#include "compiler_core/backends/xnnpack/fragment.h"

// For each operator that XNNPACK takes: `traits`, and `lower`, which refuses or returns the value
// that holds the result.

namespace lowerdeck::xnnpack {

inline Traits floatOrInt8(Layout layout, RangeRule range = RangeRule::Own) {
    return {{schemes::fp32, schemes::a8w8}, layout, range};
}

/// XNNPACK's integer kernels multiply by a ratio of scales, and each has its limits.
Result<void> requireScaleRatio(double ratio, double lowest, double limit);

/// The mean of a physical [outer, count, inner] tensor along its middle, as [outer, 1, 1, inner].
Operand meanOfMiddle(FragmentBuilder& xnn, Operand operand,
                     const std::array<std::int64_t, 3>& extents);
/// The same for the maximum.
Operand maxOfMiddle(FragmentBuilder& xnn, Operand operand,
                    const std::array<std::int64_t, 3>& extents);

// lower_windows.cpp
Traits traits(const Conv2d& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Conv2d& op, FragmentBuilder& xnn);
Traits traits(const ConvTranspose2d& op, const Graph& graph, const Node& node);
Result<Operand> lower(const ConvTranspose2d& op, FragmentBuilder& xnn);
Traits traits(const MaxPool2d& op, const Graph& graph, const Node& node);
Result<Operand> lower(const MaxPool2d& op, FragmentBuilder& xnn);
Traits traits(const AvgPool2d& op, const Graph& graph, const Node& node);
Result<Operand> lower(const AvgPool2d& op, FragmentBuilder& xnn);
Traits traits(const Resize& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Resize& op, FragmentBuilder& xnn);

// lower_algebra.cpp
Traits traits(const Linear& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Linear& op, FragmentBuilder& xnn);
Traits traits(const MatMul& op, const Graph& graph, const Node& node);
Result<Operand> lower(const MatMul& op, FragmentBuilder& xnn);
Traits traits(const Reduce& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Reduce& op, FragmentBuilder& xnn);
Traits traits(const Softmax& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Softmax& op, FragmentBuilder& xnn);
Traits traits(const LayerNorm& op, const Graph& graph, const Node& node);
Result<Operand> lower(const LayerNorm& op, FragmentBuilder& xnn);
/// For layers: constant weights, and a requantization that the kernels can do.
Result<void> requireLayer(const FragmentBuilder& xnn);

// lower_elementwise.cpp
Traits traits(const Binary& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Binary& op, FragmentBuilder& xnn);
Traits traits(const Unary& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Unary& op, FragmentBuilder& xnn);
Traits traits(const Clamp& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Clamp& op, FragmentBuilder& xnn);
Traits traits(const Convert& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Convert& op, FragmentBuilder& xnn);

// lower_movement.cpp
Traits traits(const Reshape& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Reshape& op, FragmentBuilder& xnn);
Traits traits(const Permute& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Permute& op, FragmentBuilder& xnn);
Traits traits(const Reorder& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Reorder& op, FragmentBuilder& xnn);
Traits traits(const Expand& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Expand& op, FragmentBuilder& xnn);
Traits traits(const Slice& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Slice& op, FragmentBuilder& xnn);
Traits traits(const Pad& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Pad& op, FragmentBuilder& xnn);
Traits traits(const Concat& op, const Graph& graph, const Node& node);
Result<Operand> lower(const Concat& op, FragmentBuilder& xnn);

}  // namespace lowerdeck::xnnpack
