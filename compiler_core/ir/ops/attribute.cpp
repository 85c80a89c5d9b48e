#include "compiler_core/ir/ops/attribute.h"

namespace lowerdeck {

Result<void> requireFloat(InputTypes inputs, std::int64_t rank) {
    for (const TensorType& input : inputs) {
        if (input.dtype != DType::Float32) return fail("it takes float32, not {}", input.dtype);
    }
    if (rank >= 0 && inputs[0].rank() != rank) {
        return fail("it takes {} dimensions, but the input has shape {}", rank, inputs[0].shape);
    }
    return {};
}

Result<void> requireDim(std::int64_t dim, const TensorType& input) {
    if (dim < 0 || dim >= input.rank())
        return fail("shape {} has no dimension {}", input.shape, dim);
    return {};
}

Result<void> requireOrdered(Interval range) {
    if (range.low <= range.high) return {};
    return fail("the range [{}, {}] is empty", range.low, range.high);
}

}  // namespace lowerdeck
