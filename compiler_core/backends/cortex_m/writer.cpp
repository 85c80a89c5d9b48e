#include "compiler_core/backends/cortex_m/writer.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck::cortex_m {
namespace {

constexpr std::size_t maxRank = 4;

TensorType asImage(TensorType type, const Shape& nhwc) {
    type.shape = permute(nhwc, {0, 3, 1, 2});
    type.order = DimOrder::ChannelsLast;
    return type;
}

Shape withRank4(Shape shape, std::int64_t filler) {
    shape.insert(shape.begin(), maxRank - shape.size(), filler);
    return shape;
}

}  // namespace

Multiplier multiplierOf(double ratio) {
    constexpr int bits = 31;
    int exponent = 0;
    std::int64_t multiplier = std::llround(std::ldexp(std::frexp(ratio, &exponent), bits));
    if (multiplier == std::int64_t{1} << bits) {
        multiplier /= 2;
        ++exponent;
    }
    return exponent <= -bits ? Multiplier{} : Multiplier{multiplier, exponent};
}

Result<Multiplier> multiplierOf(double ratio, double reach) {
    const Multiplier found = multiplierOf(ratio);
    if (found.shift <= 0 || std::ldexp(reach, static_cast<int>(found.shift)) < 0x1p31) return found;
    return fail(
        "its result has so small a range beside its operands' that {} could overflow in scaling to "
        "it",
        "CMSIS-NN");
}

KernelWriter::KernelWriter(const LoweringContext& node, Release release, bool helium)
    : context(node), release(release), helium(helium), sequence_(node) {}

bool KernelWriter::has(std::string_view kernel) const {
    return parametersOf(kernel, release) != nullptr;
}

Result<void> KernelWriter::require(std::string_view kernel) const {
    if (has(kernel)) return {};
    return fail("the Cortex-M kernels of ExecuTorch {} lack {}",
                releaseNames.at(static_cast<std::size_t>(release)), kernel);
}

TensorType KernelWriter::typeOf(Operand operand) const {
    return sequence_.slots[operand.index].type;
}

double KernelWriter::scaleOf(Operand operand) const {
    return sequence_.slots[operand.index].type.quantization.value().scale();
}

std::int64_t KernelWriter::zeroOf(Operand operand) const {
    return sequence_.slots[operand.index].type.quantization.value().zeroPoint;
}

std::int64_t KernelWriter::stored(double real) const {
    const auto [lowest, highest] = integerRange(DType::Int8);
    return static_cast<std::int64_t>(
        std::clamp(std::nearbyint(real / scale()) + static_cast<double>(zero()),
                   static_cast<double>(lowest), static_cast<double>(highest)));
}

Operand KernelWriter::input(std::size_t index) {
    TensorType type = context.input(index);
    if (context.constant(index) == nullptr || type.rank() != context.result().rank())
        return {index};
    type.order = context.result().order;
    return sequence_.add(
        {.type = type, .content = context.constantInput(index, type.dimOrder()).bytes()});
}

Operand KernelWriter::constant(const Tensor& tensor) {
    return sequence_.add({.type = {tensor.dtype(), tensor.shape()}, .content = tensor.bytes()});
}

Operand KernelWriter::scratch(std::int64_t bytes) {
    return sequence_.add({.type = {DType::UInt8, {bytes}}});
}

TensorType KernelWriter::reshaped(Operand operand, Shape shape) const {
    const TensorType& type = sequence_.slots[operand.index].type;
    return {type.dtype, std::move(shape), DimOrder::Contiguous, type.quantization};
}

Operand KernelWriter::alias(Operand operand, TensorType type) {
    if (sequence_.slots[operand.index].type == type) return operand;
    return sequence_.add({.type = std::move(type), .aliasOf = operand});
}

Operand KernelWriter::view(Operand operand, Shape shape) {
    return alias(operand, reshaped(operand, std::move(shape)));
}

Operand KernelWriter::image(Operand operand, const Shape& nhwc) {
    return alias(operand, asImage(typeOf(operand), nhwc));
}

TensorType KernelWriter::like(Shape shape) const {
    return {DType::Int8, std::move(shape), DimOrder::Contiguous, context.result().quantization};
}

TensorType KernelWriter::likeImage(const Shape& nhwc) const {
    return asImage(like({}), nhwc);
}

Operand KernelWriter::call(std::string_view kernel, const Arguments& arguments, TensorType type) {
    const auto named = [&](std::string_view name) { return arguments.at(name); };
    return sequence_.call(fmt::format("cortex_m::{}.out", kernel),
                          transformed<Argument>(*parametersOf(kernel, release), named),
                          std::move(type));
}

Operand KernelWriter::move(std::string kernel, std::vector<Argument> arguments, Shape shape) {
    std::optional<Operand> first;
    forEachOperand(arguments, [&](Operand each) { first = first.value_or(each); });
    return sequence_.call(std::move(kernel), std::move(arguments),
                          reshaped(first.value(), std::move(shape)));
}

Operand KernelWriter::transpose(Operand operand, const Shape& shape, const Shape& order) {
    if (movesNothing(shape, order)) return operand;
    auto [from, steps] = simplest(shape, order);
    if (from.size() > maxRank)
        return move("aten::permute_copy.out", {view(operand, from), steps}, permute(from, steps));

    // CMSIS-NN swaps the last two of 2 or 4 dimensions in vectors, but counts in 16 bits there.
    constexpr std::int64_t maxRows = 65535;
    constexpr std::int64_t maxColumns = maxRows / 7;
    const bool inVectors = from.end()[-2] <= maxRows && from.back() <= maxColumns;
    if (steps == (inVectors ? Shape{0, 2, 1} : Shape{1, 0})) {
        from.insert(from.begin(), 1);
        steps = swapWithLast(from.size(), std::ssize(from) - 2);
    }
    return call("transpose", {{"input", view(operand, from)}, {"order", steps}},
                reshaped(operand, permute(from, steps)));
}

Operand KernelWriter::pad(Operand operand, const Shape& shape, const Shape& before,
                          const Shape& after, std::int64_t filler) {
    const Shape padded = zipped(shape, zipped(before, after, std::plus()), std::plus());
    if (padded == shape) return operand;
    if (!has("pad") || shape.size() > maxRank) {
        const Shape innermostFirst =
            interleaved({before.rbegin(), before.rend()}, {after.rbegin(), after.rend()});
        return move("aten::constant_pad_nd.out", {view(operand, shape), innermostFirst, filler},
                    padded);
    }
    return call("pad",
                {{"input", image(operand, withRank4(shape, 1))},
                 {"before", withRank4(before, 0)},
                 {"after", withRank4(after, 0)},
                 {"value", filler}},
                asImage(typeOf(operand), withRank4(padded, 1)));
}

Operand KernelWriter::expand(Operand operand, const Shape& from, const Shape& to) {
    if (from == to) return operand;
    return move("aten::expand_copy.out", {view(operand, from), to, false}, to);
}

Operand KernelWriter::clamp(Operand operand, Interval range) {
    const Shape flat{elementCount(typeOf(operand).shape)};
    const auto bound = [&](std::string_view kernel, float wanted, float none) {
        if (stored(wanted) == stored(none)) return;
        const Operand limit =
            constant(Tensor::of({1}, std::vector{static_cast<std::int8_t>(stored(wanted))}));
        operand = call(kernel, {{"lhs", view(operand, flat)}, {"rhs", limit}}, like(flat));
    };
    bound("maximum", range.low, Interval{}.low);
    bound("minimum", range.high, Interval{}.high);
    return operand;
}

Result<Lowered> KernelWriter::finish(Operand value) && {
    sequence_.results = {alias(value, context.result())};
    return std::make_unique<KernelSequence>(std::move(sequence_));
}

}  // namespace lowerdeck::cortex_m
