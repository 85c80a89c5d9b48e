#include "compiler_core/backends/ethos_u/barriers.h"

#include <algorithm>

namespace lowerdeck::ethos_u {
namespace {

using tosa::Op;
using Operator = Fragment::Operator;

bool isAmong(Op op, std::initializer_list<Op> ops) {
    return std::ranges::count(ops, op) > 0;
}

bool picksAnInput(Op op) {
    return isAmong(op, {Op::MAX_POOL2D, Op::MAXIMUM, Op::MINIMUM});
}

bool reduces(const Operator& op) {
    return isAmong(op.op, {Op::REDUCE_MAX, Op::REDUCE_MIN, Op::REDUCE_SUM});
}

bool convolves(const Operator& op) {
    return isAmong(op.op, {Op::CONV2D, Op::DEPTHWISE_CONV2D, Op::TRANSPOSE_CONV2D});
}

bool isZero(const Fragment& fragment, const Operator& op, std::size_t operand) {
    const std::optional<Tensor>& content = fragment.tensors[op.inputs.at(operand)].content;
    return content && content->bytes() == Bytes::zeros(content->bytes().size());
}

/// Vela cuts such a window operator into pieces, which forget the slice's offset or the padding.
bool isCutUp(const Operator& op, const Shape& image) {
    if (!convolves(op) && !isAmong(op.op, {Op::MAX_POOL2D, Op::AVG_POOL2D})) return false;
    const auto exceeds = [](const Shape& numbers, std::int64_t most) {
        return std::ranges::any_of(numbers, [&](std::int64_t number) { return number > most; });
    };
    return op.op == Op::TRANSPOSE_CONV2D || image[0] > 1 || exceeds(op.attributes.stride, 3) ||
           exceeds(op.attributes.dilation, 1);
}

}  // namespace

Lineage lineageAfter(const Fragment& fragment, const Operator& op, Lineage first) {
    if (op.op == Op::RESHAPE) return first;
    // Vela removes two transposes that cancel, once it has folded pads; and it joins rescales.
    if (op.op == Op::TRANSPOSE) return {first.maker, first.sliced};
    if (op.op == Op::RESCALE && picksAnInput(first.maker)) return first;
    return {.maker = op.op,
            .sliced = op.op == Op::SLICE || (op.op == Op::RESCALE && first.sliced),
            .zeroFilled = op.op == Op::PAD && isZero(fragment, op, 2)};
}

bool needsBarrier(const Fragment& fragment, const Operator& op, std::size_t operand,
                  Lineage lineage) {
    constexpr std::size_t inputZeroPoint = 3;
    const Fragment::Entry& input = fragment.tensors[op.inputs[operand]];
    if (input.type == tosa::DType::FP32) return false;  // Vela never sees it
    if (isAmong(op.op, {Op::CONCAT, Op::PAD}))
        return isAmong(lineage.maker, {Op::REDUCE_MAX, Op::REDUCE_MIN});
    if (operand > 0) return false;
    if (op.op == Op::RESHAPE) return lineage.maker == Op::REDUCE_MIN;
    if (op.op == Op::RESCALE) {
        // TOSA numbers its integer types by their width.
        if (fragment.tensors[op.output].type <= input.type) return false;
        if (lineage.sliced && std::ranges::any_of(fragment.operators, reduces)) return true;
        return picksAnInput(lineage.maker) && isZero(fragment, op, inputZeroPoint);
    }
    if (lineage.sliced) return reduces(op) || isCutUp(op, input.shape);
    return lineage.zeroFilled && convolves(op) && !isZero(fragment, op, inputZeroPoint);
}

}  // namespace lowerdeck::ethos_u
