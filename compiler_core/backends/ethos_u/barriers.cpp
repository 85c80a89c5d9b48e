#include "compiler_core/backends/ethos_u/barriers.h"

#include <algorithm>

namespace lowerdeck::ethos_u {
namespace {

using tosa::Op;

bool picksAnInput(Op op) {
    return isAmong(op, {Op::MAX_POOL2D, Op::MAXIMUM, Op::MINIMUM});
}

bool reduces(const Operator& op) {
    return isAmong(op.code, {Op::REDUCE_MAX, Op::REDUCE_MIN, Op::REDUCE_SUM, Op::ARGMAX});
}

bool convolves(const Operator& op) {
    return isAmong(op.code, {Op::CONV2D, Op::DEPTHWISE_CONV2D, Op::TRANSPOSE_CONV2D});
}

bool isZero(std::span<const Entry> values, const Operator& op, std::size_t operand) {
    const std::optional<Tensor>& content = values[op.inputs.at(operand).index].constant;
    return content && content->bytes() == Bytes::zeros(content->bytes().size());
}

/// Vela cuts such a window operator into pieces, which forget the slice's offset or the padding.
bool isCutUp(const Operator& op, const Shape& image) {
    if (!convolves(op) && !isAmong(op.code, {Op::MAX_POOL2D, Op::AVG_POOL2D})) return false;
    const auto exceeds = [](const Shape& numbers, std::int64_t max) {
        return std::ranges::any_of(numbers, [&](std::int64_t number) { return number > max; });
    };
    return op.code == Op::TRANSPOSE_CONV2D || image[0] > 1 || exceeds(op.options.stride, 3) ||
           exceeds(op.options.dilation, 1);
}

}  // namespace

Lineage lineageAfter(std::span<const Entry> values, const Operator& op, Lineage first) {
    if (op.code == Op::RESHAPE) return {first.maker, first.sliced, first.zeroFilled, true};
    // Vela removes two transposes that cancel, once it has folded pads; and it joins rescales.
    if (op.code == Op::TRANSPOSE) return {first.maker, first.sliced};
    if (op.code == Op::RESCALE && picksAnInput(first.maker)) return first;
    return {.maker = op.code,
            .sliced = op.code == Op::SLICE || (op.code == Op::RESCALE && first.sliced),
            .zeroFilled = op.code == Op::PAD && isZero(values, op, 2)};
}

bool needsBarrier(std::span<const Entry> values, std::span<const Operator> siblings,
                  const Operator& op, std::size_t operand, Lineage lineage) {
    constexpr std::size_t inputZeroPoint = 3;
    const Entry& input = values[op.inputs[operand].index];
    if (input.type == tosa::DType::FP32) return false;  // Vela never sees it
    if (isAmong(op.code, {Op::CONCAT, Op::PAD}))
        return isAmong(lineage.maker, {Op::REDUCE_MAX, Op::REDUCE_MIN});
    if (operand > 0) return false;
    if (op.code == Op::REDUCE_MIN && lineage.reshaped) return true;
    if (op.code == Op::RESHAPE) return lineage.maker == Op::REDUCE_MIN;
    if (op.code == Op::RESCALE) {
        // TOSA numbers its integer types by their width.
        if (values[op.output.index].type <= input.type) return false;
        if (lineage.sliced && std::ranges::any_of(siblings, reduces)) return true;
        return picksAnInput(lineage.maker) && isZero(values, op, inputZeroPoint);
    }
    if (lineage.sliced) return reduces(op) || isCutUp(op, input.shape);
    return lineage.zeroFilled && convolves(op) && !isZero(values, op, inputZeroPoint);
}

}  // namespace lowerdeck::ethos_u
