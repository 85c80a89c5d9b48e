#pragma once

#include "compiler_core/backends/ethos_u/arithmetic.h"

// Each operator that TOSA can say. `lower` returns the node's result, or refuses on the builder.

namespace lowerdeck::ethos_u {

Value lower(const Conv2d& op, FragmentBuilder& tosa);
Value lower(const ConvTranspose2d& op, FragmentBuilder& tosa);
Value lower(const Linear& op, FragmentBuilder& tosa);

Value lower(const MaxPool2d& op, FragmentBuilder& tosa);
Value lower(const AvgPool2d& op, FragmentBuilder& tosa);
Value lower(const Resize& op, FragmentBuilder& tosa);

Value lower(const MatMul& op, FragmentBuilder& tosa);
Value lower(const Reduce& op, FragmentBuilder& tosa);
Value lower(const Softmax& op, FragmentBuilder& tosa);
Value lower(const LayerNorm& op, FragmentBuilder& tosa);

Value lower(const Binary& op, FragmentBuilder& tosa);
Value lower(const Unary& op, FragmentBuilder& tosa);
Value lower(const Clamp& op, FragmentBuilder& tosa);
Value lower(const Convert& op, FragmentBuilder& tosa);
/// Only the sum or difference of int32 tensors.
Value lower(const Aten& op, FragmentBuilder& tosa);
bool isIntegerSum(const Aten& op, const TensorType& result);

Value lower(const Reshape& op, FragmentBuilder& tosa);
Value lower(const Permute& op, FragmentBuilder& tosa);
Value lower(const Reorder& op, FragmentBuilder& tosa);
Value lower(const Expand& op, FragmentBuilder& tosa);
Value lower(const Slice& op, FragmentBuilder& tosa);
Value lower(const Pad& op, FragmentBuilder& tosa);
Value lower(const Concat& op, FragmentBuilder& tosa);

}  // namespace lowerdeck::ethos_u
