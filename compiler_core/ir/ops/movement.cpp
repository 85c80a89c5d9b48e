#include "compiler_core/ir/ops/movement.h"

#include <algorithm>

#include "compiler_core/ir/ops/elementwise.h"

namespace lowerdeck {

Result<TensorType> Reshape::infer(InputTypes inputs) const {
    if (checkedByteSize(inputs[0].dtype, shape) != inputs[0].byteSize()) {
        return fail("shape {} cannot become {}", inputs[0].shape, shape);
    }
    return TensorType{inputs[0].dtype, shape};
}

Operand Reshape::toAten(AtenForm& aten) const {
    return aten.reshape(AtenForm::input(0), shape);
}

OpTrait Permute::traits() const {
    using enum OpTrait;
    return Movement | View | Rearrangement | PassesExtremes | CommutesWithScaling |
           traitIf(std::ranges::is_sorted(order), IdentityIfSameShape);
}

Result<TensorType> Permute::infer(InputTypes inputs) const {
    if (!std::ranges::is_permutation(order, inputs[0].dimOrder())) {
        return fail("{} is not an order of the dimensions of shape {}", order, inputs[0].shape);
    }
    return TensorType{inputs[0].dtype, permute(inputs[0].shape, order)};
}

Operand Permute::toAten(AtenForm& aten) const {
    return aten.call("aten::permute", {AtenForm::input(0), order});
}

Result<TensorType> Expand::infer(InputTypes inputs) const {
    if (LD_TRY(broadcast(inputs[0].shape, shape)) != shape) {
        return fail("shape {} cannot become {}", inputs[0].shape, shape);
    }
    return TensorType{inputs[0].dtype, shape};
}

Operand Expand::toAten(AtenForm& aten) const {
    return aten.call("aten::expand", {AtenForm::input(0), shape, false});
}

Result<TensorType> Slice::infer(InputTypes inputs) const {
    const Shape& whole = inputs[0].shape;
    bool fits = begin.size() == whole.size() && size.size() == whole.size();
    for (std::size_t dim = 0; fits && dim < whole.size(); ++dim) {
        fits = begin[dim] >= 0 && size[dim] >= 0 && size[dim] <= whole[dim] - begin[dim];
    }
    if (!fits) return fail("a box of {} at {} does not lie in shape {}", size, begin, whole);
    return TensorType{inputs[0].dtype, size};
}

Operand Slice::toAten(AtenForm& aten) const {
    Operand part = AtenForm::input(0);
    Shape shape = aten.shapeOf(part);
    for (std::int64_t dim = 0; dim < std::ssize(shape); ++dim) {
        if (std::exchange(shape[dim], size[dim]) == size[dim]) continue;
        part = aten.call("aten::slice.Tensor", {part, dim, begin[dim], begin[dim] + size[dim], 1L},
                         shape);
    }
    return part;
}

OpTrait Pad::traits() const {
    using enum OpTrait;
    return Movement | IdentityIfSameShape | traitIf(value == 0, CommutesWithScaling);
}

Result<TensorType> Pad::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs));
    Shape shape = inputs[0].shape;
    bool fits = before.size() == shape.size() && after.size() == shape.size();
    for (std::size_t dim = 0; fits && dim < shape.size(); ++dim) {
        fits = before[dim] >= 0 && after[dim] >= 0;
        shape[dim] += before[dim] + after[dim];
    }
    if (!fits)
        return fail("shape {} cannot be padded by {} and {}", inputs[0].shape, before, after);
    return TensorType{DType::Float32, shape};
}

Operand Pad::toAten(AtenForm& aten) const {
    return aten.pad(AtenForm::input(0), before, after, value);
}

Result<TensorType> Concat::infer(InputTypes inputs) const {
    if (inputs.empty()) return fail("there is nothing to join");
    LD_TRY(requireDim(dim, inputs[0]));
    TensorType result = inputs[0];
    for (const TensorType& part : inputs.subspan(1)) {
        TensorType expected = result;
        if (part.rank() == result.rank()) expected.shape[dim] = part.shape[dim];
        if (part != expected) {
            return fail("{} and {} cannot be joined along dimension {}", inputs[0], part, dim);
        }
        result.shape[dim] += part.shape[dim];
    }
    return result;
}

Operand Concat::toAten(AtenForm& aten) const {
    Operands parts;
    for (std::size_t i = 0; i < aten.inputCount; ++i) parts.push_back(AtenForm::input(i));
    return aten.call("aten::cat", {parts, dim});
}

}  // namespace lowerdeck
