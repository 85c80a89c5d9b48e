#pragma once

#include "compiler_core/backends/api/operator_table.h"

// What NPUs' back ends read alike from generic ATen calls.
namespace lowerdeck {

/// For a call that looks entries up along one dimension: its table as [before, entries, after].
/// It takes embedding, index_select and an index with one tensor, which is the second input.
Result<Shape> lookupExtents(const Aten& op, const LoweringContext& context);
inline constexpr std::array lookupCalls{"aten::embedding", "aten::index_select",
                                        "aten::index.Tensor"};

/// For argmax and argmin: the input as [before, compared, after].
Shape comparedExtents(const Aten& op, const LoweringContext& context);

enum class Comparison : std::uint8_t { Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual };
inline constexpr std::array comparisonCalls{
    "aten::eq.Tensor", "aten::ne.Tensor", "aten::gt.Tensor", "aten::ge.Tensor",
    "aten::lt.Tensor", "aten::le.Tensor", "aten::eq.Scalar", "aten::ne.Scalar",
    "aten::gt.Scalar", "aten::ge.Scalar", "aten::lt.Scalar", "aten::le.Scalar"};
Comparison comparisonOf(const Aten& op);

enum class Logic : std::uint8_t { Not, And, Or, Xor };
inline constexpr std::array logicCalls{"aten::logical_not",       "aten::logical_and",
                                       "aten::logical_or",        "aten::logical_xor",
                                       "aten::bitwise_not",       "aten::bitwise_and.Tensor",
                                       "aten::bitwise_or.Tensor", "aten::bitwise_xor.Tensor"};
/// Fails unless all its tensors are boolean.
Result<Logic> logicOf(const Aten& op, const LoweringContext& context);

/// An argument that is a number.
double numberArgument(const Aten& op, std::size_t argument);
/// An input's shape with ones in front, up to the result's rank.
Shape alignedShape(const LoweringContext& context, std::size_t input);

/// Fails if the node has int64 other than as indices, whose values alone are sure to fit in int32.
Result<void> requireOnlyIndicesWide(const LoweringContext& context);

}  // namespace lowerdeck
