#pragma once

#include "compiler_core/backends/qnn/fragment.h"

// For each operator that the HTP takes: `traits`, and `lower`, which refuses or returns the value
// that holds the result. The rules restate what the SDK's validation and its emulator show.

namespace lowerdeck::qnn {

/// A node whose types are not final yet.
struct Candidate {
    const Graph& graph;
    const Node& node;
    const Recipe& recipe;

    [[nodiscard]] bool wants16Bit() const {
        return settingsFor(recipe, node.origins).precision.activations == DType::Int16;
    }
};

inline Traits anyPrecision(Layout layout, RangeRule range = RangeRule::Own) {
    return {{namedSchemes.begin(), namedSchemes.end()}, layout, range};
}

inline Error noLowering(std::string_view op) {
    return fail("Lowerdeck has no QNN lowering for {}", op);
}

/// The extents before, of and after one dimension.
Shape around(const Shape& shape, std::int64_t dim);
/// The same as the width of a single image, where the HTP is most at home.
Shape asOneImage(const Shape& shape, std::int64_t dim);
/// Both shapes, with neighbouring dimensions merged where they broadcast alike.
std::pair<Shape, Shape> mergedAlike(const Shape& left, const Shape& right);

// lower_windows.cpp
Traits traits(const Conv2d& op, const Candidate& candidate);
Result<Operand> lower(const Conv2d& op, FragmentBuilder& htp);
Traits traits(const ConvTranspose2d& op, const Candidate& candidate);
Result<Operand> lower(const ConvTranspose2d& op, FragmentBuilder& htp);
Traits traits(const MaxPool2d& op, const Candidate& candidate);
Result<Operand> lower(const MaxPool2d& op, FragmentBuilder& htp);
Traits traits(const AvgPool2d& op, const Candidate& candidate);
Result<Operand> lower(const AvgPool2d& op, FragmentBuilder& htp);
Traits traits(const Resize& op, const Candidate& candidate);
Result<Operand> lower(const Resize& op, FragmentBuilder& htp);

// lower_algebra.cpp
Traits traits(const Linear& op, const Candidate& candidate);
Result<Operand> lower(const Linear& op, FragmentBuilder& htp);
Traits traits(const MatMul& op, const Candidate& candidate);
Result<Operand> lower(const MatMul& op, FragmentBuilder& htp);
Traits traits(const Reduce& op, const Candidate& candidate);
Result<Operand> lower(const Reduce& op, FragmentBuilder& htp);
Traits traits(const Softmax& op, const Candidate& candidate);
Result<Operand> lower(const Softmax& op, FragmentBuilder& htp);
Traits traits(const LayerNorm& op, const Candidate& candidate);
Result<Operand> lower(const LayerNorm& op, FragmentBuilder& htp);
/// A layer's weights with their dimensions in the given order.
Operand weightsOf(FragmentBuilder& htp, const Shape& order);
Operand biasOf(FragmentBuilder& htp);
/// Applies an operator that works along the innermost dimension only to a logical one.
Operand alongDim(FragmentBuilder& htp, std::string_view type, std::int64_t dim);

// lower_elementwise.cpp
Traits traits(const Binary& op, const Candidate& candidate);
Result<Operand> lower(const Binary& op, FragmentBuilder& htp);
Traits traits(const Unary& op, const Candidate& candidate);
Result<Operand> lower(const Unary& op, FragmentBuilder& htp);
Traits traits(const Clamp& op, const Candidate& candidate);
Result<Operand> lower(const Clamp& op, FragmentBuilder& htp);
Traits traits(const Convert& op, const Candidate& candidate);
Result<Operand> lower(const Convert& op, FragmentBuilder& htp);

// lower_movement.cpp
Traits traits(const Reshape& op, const Candidate& candidate);
Result<Operand> lower(const Reshape& op, FragmentBuilder& htp);
Traits traits(const Permute& op, const Candidate& candidate);
Result<Operand> lower(const Permute& op, FragmentBuilder& htp);
Traits traits(const Reorder& op, const Candidate& candidate);
Result<Operand> lower(const Reorder& op, FragmentBuilder& htp);
Traits traits(const Expand& op, const Candidate& candidate);
Result<Operand> lower(const Expand& op, FragmentBuilder& htp);
Traits traits(const Slice& op, const Candidate& candidate);
Result<Operand> lower(const Slice& op, FragmentBuilder& htp);
Traits traits(const Pad& op, const Candidate& candidate);
Result<Operand> lower(const Pad& op, FragmentBuilder& htp);
Traits traits(const Concat& op, const Candidate& candidate);
Result<Operand> lower(const Concat& op, FragmentBuilder& htp);
/// Every `steps`th element of a box, all in physical order.
Operand stridedSlice(FragmentBuilder& htp, Operand operand, const Shape& begin, const Shape& size,
                     const Shape& steps);

// lower_generic.cpp: the few ATen operators that have no typed form and do have a QNN operator.
Result<void> requireLowering(const Aten& op);
Traits traits(const Aten& op, const Candidate& candidate);
Result<Operand> lower(const Aten& op, FragmentBuilder& htp);

}  // namespace lowerdeck::qnn
