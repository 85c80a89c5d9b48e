#include "compiler_core/backends/ethos_u/arithmetic.h"
#include "compiler_core/backends/ethos_u/window.h"

namespace lowerdeck::ethos_u {
namespace {

/// One transpose from the input's dim order, through a logical permutation, to the result's.
Value permuted(TosaBuilder& tosa, const Shape& order) {
    Value input = tosa.stored(0);
    if (order.empty()) return input;
    if (tosa.content(input) != nullptr)
        return tosa.transpose(input, tosa.context.inMemoryOrder(order));
    return tosa.transpose(input, storedPermutation(tosa.context, order));
}

/// NCHW to NHWC as a convolution that picks one plane for each channel. A U85 transposes in blocks
/// of 16 channels, so with an image's few this is faster.
Value interleavedPlanes(TosaBuilder& tosa, const Value& planes) {
    const std::int64_t channels = planes.shape[1];
    const std::int64_t pixels = planes.shape[2] * planes.shape[3];
    std::vector<std::int8_t> identity(channels * channels);
    for (std::int64_t i = 0; i < channels; ++i) identity[i * channels + i] = 1;
    const Value weights = tosa.constant(Tensor::of({channels, channels, 1, 1}, identity));
    const Value picked = weightedSums(tosa, tosa.reshape(planes, {1, channels, pixels, 1}), weights,
                                      {1, 1, pixels, channels});
    return tosa.reshape(narrow(tosa, picked), tosa.result.shape);
}

Result<Value> lowerReshape(const Reshape& /*op*/, TosaBuilder& tosa) {
    return tosa.reshape(tosa.stored(0), tosa.result.shape);
}

Result<Value> lowerPermute(const Permute& op, TosaBuilder& tosa) {
    return permuted(tosa, op.order);
}

Result<Value> lowerReorder(const Reorder& /*op*/, TosaBuilder& tosa) {
    const Value input = tosa.stored(0);
    const Shape& shape = input.shape;
    const bool isImage = tosa.context.result().order == DimOrder::ChannelsLast && shape[0] == 1 &&
                         shape[1] > 1 && shape[1] <= 4 && shape[2] * shape[3] >= 256;
    if (tosa.chip == Chip::U85 && tosa.context.result().quantization && isImage)
        return interleavedPlanes(tosa, input);
    return permuted(tosa, {0, 1, 2, 3});
}

Result<Value> lowerExpand(const Expand& /*op*/, TosaBuilder& tosa) {
    const Value input = tosa.arranged(0);
    return tosa.tile(input, zipped(tosa.result.shape, input.shape, std::divides()));
}

Result<Value> lowerSlice(const Slice& op, TosaBuilder& tosa) {
    return tosa.slice(tosa.arranged(0), tosa.context.inMemoryOrder(op.begin), tosa.result.shape);
}

Result<Value> lowerPad(const Pad& op, TosaBuilder& tosa) {
    const Value input = tosa.arranged(0);
    return tosa.pad(input, tosa.context.inMemoryOrder(op.before),
                    tosa.context.inMemoryOrder(op.after), storedValue(input, op.value));
}

Result<Value> lowerConcat(const Concat& op, TosaBuilder& tosa) {
    std::vector<Value> parts(tosa.context.node().inputs.size());
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = tosa.arranged(i);
    return tosa.concat(parts, tosa.context.physicalDim(op.dim));
}

}  // namespace

Rows movementRows() {
    return {
        {integers(Layout::Contiguous, RangeRule::KeepInput), lowerReshape},
        {integers(Layout::Free, RangeRule::KeepInput), lowerPermute},
        {integers(Layout::Free, RangeRule::KeepInput), lowerReorder},
        {integers(Layout::Uniform, RangeRule::KeepInput), lowerExpand},
        {integers(Layout::Uniform, RangeRule::KeepInput), lowerSlice},
        {[](const Pad& op) { return integers(Layout::Uniform, rangeOfPad(op)); }, lowerPad},
        {integers(Layout::Uniform, RangeRule::ImposeOnInputs), lowerConcat},
    };
}

}  // namespace lowerdeck::ethos_u
