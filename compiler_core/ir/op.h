#pragma once

#include <utility>
#include <variant>

#include "compiler_core/ir/ops/algebra.h"
#include "compiler_core/ir/ops/conversions.h"
#include "compiler_core/ir/ops/elementwise.h"
#include "compiler_core/ir/ops/generic.h"
#include "compiler_core/ir/ops/movement.h"
#include "compiler_core/ir/ops/sources.h"
#include "compiler_core/ir/ops/windows.h"

namespace lowerdeck {

/// Every operator. A new one is a struct in ops/ and an entry here.
using Op = std::variant<Input, Constant, State, Conv2d, ConvTranspose2d, MaxPool2d, AvgPool2d,
                        Resize, Linear, MatMul, Reduce, Softmax, LayerNorm, Normalize, Binary,
                        Unary, Clamp, Function, Reshape, Permute, Expand, Slice, Pad, Concat,
                        Convert, Reorder, DynamicQuantize, FakeQuantize, Aten, ExtraResult>;

std::string_view nameOf(const Op& op);
Hash hashOfOp(const Op& op);
OpTrait traitsOfOp(const Op& op);
/// Empty where the number of operands varies.
std::span<const std::string_view> operandNames(const Op& op);
/// Into how many groups a layer splits its channels; 1 for other operators.
std::int64_t groupCount(const Op& op);

/// Fails for operators whose type is declared.
Result<TensorType> infer(const Op& op, InputTypes inputs);

/// The range that the operator clamps its result to, or null if it cannot.
Interval* clampOf(Op& op);
/// The same as a value, which is unbounded if it cannot.
Interval boundsOf(const Op& op);

}  // namespace lowerdeck
