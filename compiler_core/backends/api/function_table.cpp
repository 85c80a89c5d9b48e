#include "compiler_core/backends/api/function_table.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/execute/function_values.h"

namespace lowerdeck {
namespace {

constexpr std::int64_t int8Values = 256;
constexpr std::int64_t int8Lowest = -128;

const Quantization& qparamsOfVariable(const LoweringContext& context) {
    return context.input(soleVariable(context.graph, context.node()).value()).quantization.value();
}

void fillUndefined(std::vector<float>& values) {
    const auto first = std::ranges::find_if(values, [](float each) { return !std::isnan(each); });
    float last = first == values.end() ? 0 : *first;
    for (float& value : values) last = value = std::isnan(value) ? last : value;
}

/// Where straight lines through the values may meet, if each is as long as the error allows.
std::vector<std::size_t> knotsOf(std::span<const float> values, float maxError) {
    std::vector<std::size_t> knots{0};
    const auto fits = [&](std::size_t from, std::size_t to) {
        for (std::size_t at = from + 1; at < to; ++at) {
            const float share = static_cast<float>(at - from) / static_cast<float>(to - from);
            if (std::abs(std::lerp(values[from], values[to], share) - values[at]) > maxError)
                return false;
        }
        return true;
    };
    for (std::size_t end = 1; end < values.size(); ++end) {
        if (end + 1 == values.size() || !fits(knots.back(), end + 1)) knots.push_back(end);
    }
    return knots;
}

}  // namespace

Result<std::vector<float>> storedResults(const LoweringContext& context, std::int64_t first,
                                         std::int64_t step, std::int64_t count) {
    const Quantization& from = qparamsOfVariable(context);
    const Quantization& to = context.result().quantization.value();
    Hash key = hashOf("function", hashOfOp(context.node().op), from, first, step, count);
    for (std::size_t i = 0; i < context.node().inputs.size(); ++i) {
        if (const Tensor* number = context.constant(i))
            key = hashOf(key, i, *number, context.input(i).quantization.value_or(Quantization{}));
    }
    const Tensor real = context.constants.derive(key, [&] {
        std::vector<float> points(count);
        for (std::int64_t i = 0; i < count; ++i)
            points[i] = static_cast<float>(first + i * step - from.zeroPoint) * from.scale();
        const auto values = valuesAt(context.graph, context.node(), std::move(points));
        return values ? Tensor::of({count}, *values) : Tensor();
    });
    if (real.size() == 0) return fail("LibTorch cannot compute a table of it");

    const auto [lowest, highest] = integerRange(context.result().dtype);
    std::vector<float> stored(real.elements<float>().begin(), real.elements<float>().end());
    fillUndefined(stored);
    for (float& value : stored) {
        value = std::clamp(value / to.scale() + static_cast<float>(to.zeroPoint),
                           static_cast<float>(lowest), static_cast<float>(highest));
    }
    return stored;
}

Result<Tensor> int8Table(const LoweringContext& context) {
    std::vector<float> values = LD_TRY(storedResults(context, int8Lowest, 1, int8Values));
    for (float& value : values) value = std::nearbyint(value);
    return Tensor::of({int8Values}, std::move(values)).cast(DType::Int8);
}

std::optional<Unary> unaryLike(const LoweringContext& context,
                               std::initializer_list<Unary::Kind> kinds) {
    const Result<std::vector<float>> wanted = storedResults(context, int8Lowest, 1, int8Values);
    for (const Unary::Kind kind : kinds) {
        Graph alone;
        const ValueId input = alone.append({Input{}, {}, context.input(0)});
        const ValueId id = alone.append({Unary{kind}, {input}, context.result()});
        const auto values = storedResults({alone, id, context.constants, context.recipe},
                                          int8Lowest, 1, int8Values);
        const auto isNear = [](float left, float right) { return std::abs(left - right) <= 0.5F; };
        if (wanted && values && std::ranges::equal(*wanted, *values, isNear)) return Unary{kind};
    }
    return {};
}

Result<Ramps> fitRamps(const LoweringContext& context) {
    constexpr std::size_t maxRamps = 32;  // each takes as much memory as the tensor
    constexpr float maxError = 0.6F;
    constexpr float full = 127;
    const std::vector<float> values = LD_TRY(storedResults(context, int8Lowest, 1, int8Values));
    const std::vector<std::size_t> knots = knotsOf(values, maxError);
    const Quantization& from = qparamsOfVariable(context);
    const Quantization& to = context.result().quantization.value();

    // No ramp rises by more than 127 steps, so a weight holds each rise to a step or better.
    float steepest = 1;
    for (std::size_t i = 1; i < knots.size(); ++i)
        steepest = std::max(steepest, std::abs(values[knots[i]] - values[knots[i - 1]]));
    const float unit = std::min((steepest + 1) / full, 1.0F);

    Ramps ramps;
    std::vector<std::int8_t> rises;
    std::vector<std::int32_t> starts;
    float reached = values[0];
    for (std::size_t i = 1; i < knots.size(); ++i) {
        const auto width = static_cast<float>(knots[i] - knots[i - 1]);
        const auto start = static_cast<std::int32_t>(knots[i - 1] + int8Lowest) - from.zeroPoint;
        // A segment that is flat throughout needs no ramp, but a layer needs one channel.
        for (float left = std::nearbyint((values[knots[i]] - reached) / unit);
             left != 0 || (rises.empty() && i + 1 == knots.size());) {
            const float rise = std::clamp(left, -full, full);
            rises.push_back(static_cast<std::int8_t>(rise));
            starts.push_back(-static_cast<std::int32_t>(full) * start);
            ramps.spread.scales.push_back(1 / (full * width * from.scale()));
            reached += rise * unit;
            left -= rise;
        }
    }
    if (rises.size() > maxRamps)
        return fail("it takes {} straight pieces to follow it, and the limit is {}", rises.size(),
                    maxRamps);
    const std::int64_t count = std::ssize(rises);
    const float base = (values[0] - static_cast<float>(to.zeroPoint)) * (int8Values - 1) / unit;
    ramps.spread.weights =
        Tensor::of({count, 1, 1, 1}, std::vector(count, static_cast<std::int8_t>(full)));
    ramps.spread.bias = Tensor::of({count}, std::move(starts));
    ramps.sum = {Tensor::of({1, 1, 1, count}, std::move(rises)),
                 Tensor::of<std::int32_t>({1}, {static_cast<std::int32_t>(std::lround(base))}),
                 {unit * to.scale()}};
    const std::int64_t elements = elementCount(context.result().shape);
    auto height = static_cast<std::int64_t>(std::sqrt(elements));
    while (elements % height != 0) --height;
    ramps.image = {1, height, elements / height, 1};
    return ramps;
}

}  // namespace lowerdeck
