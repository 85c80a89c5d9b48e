#include "compiler_core/backends/ethos_u/arithmetic.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/backends/api/function_table.h"
#include "compiler_core/execute/function_values.h"

namespace lowerdeck::ethos_u {
namespace {

using tosa::Op;
using Type = tosa::DType;

constexpr double int32Reach = 2147483647.0;

IntegerRange rangeOfType(Type type) {
    if (type == Type::INT8) return integerRange(DType::Int8);
    return integerRange(type == Type::INT16 ? DType::Int16 : DType::Int32);
}

/// A ratio as multiplier / 2^shift.
struct Fraction {
    std::int32_t multiplier;
    int shift;
};

Fraction fractionOf(double ratio, int bits) {
    constexpr int longestShift = 62;
    int exponent = 0;
    std::frexp(ratio, &exponent);
    int shift = std::min(bits - exponent, longestShift);
    std::int64_t multiplier = std::llround(std::ldexp(ratio, shift));
    if (multiplier == std::int64_t{1} << bits) {
        multiplier /= 2;
        --shift;
    }
    return {static_cast<std::int32_t>(std::max<std::int64_t>(multiplier, 1)), shift};
}

Value applyRescale(TosaBuilder& tosa, const Value& value, const Value& result,
                   std::span<const double> scales, std::span<const double> reaches) {
    const bool wide = value.type != Type::INT48;
    std::vector<std::int32_t> multipliers;
    std::vector<std::int8_t> shifts;
    for (std::size_t channel = 0; channel < scales.size(); ++channel) {
        const double ratio = scales[channel] / result.scale;
        const auto [multiplier, shift] = fractionOf(ratio, wide ? 31 : 15);
        const bool fits = wide ? reaches[channel] <= std::ldexp(1, shift - 1)
                               : reaches[channel] * ratio <= int32Reach;
        if (shift < 2 || !fits) {
            tosa.refuse(
                fail("its result has so small a range beside its operands' that {} could "
                     "overflow in scaling to it",
                     tosa.limiter()));
        }
        multipliers.push_back(multiplier);
        shifts.push_back(static_cast<std::int8_t>(shift));
    }
    const Shape count{std::ssize(scales)};
    const Tensor factors = Tensor::of(count, std::move(multipliers));
    return tosa.apply(Op::RESCALE,
                      {value, tosa.constant(wide ? factors : factors.cast(DType::Int16)),
                       tosa.constant(Tensor::of(count, std::move(shifts))), tosa.zeroPointOf(value),
                       tosa.zeroPointOf(result)},
                      result, {.wideMultiplier = wide, .perChannel = scales.size() > 1});
}

void requireInt32(TosaBuilder& tosa, const Value& value) {
    if (!value.isFloat() && value.reach > int32Reach)
        tosa.refuse(fail("its sums or products could overflow the 32 bits of {}", tosa.limiter()));
}

Shape broadcastShape(const Value& left, const Value& right) {
    return zipped(left.shape, right.shape, std::ranges::max);
}

/// `count` stored results, for stored inputs from `first` on and `step` apart.
using Sampler =
    std::function<std::vector<float>(std::int64_t first, std::int64_t step, std::int64_t count)>;

constexpr std::int64_t segments = 512;  // of a 16-bit table, which is straight within each
constexpr std::int64_t segmentSteps = 128;
constexpr std::int64_t zoom = 16;

/// At the ends and the middles of a table's segments, over 1/`closer` of the inputs' range.
std::vector<float> sampled(const Sampler& sample, std::int64_t closer) {
    const std::int64_t step = segmentSteps / 2 / closer;
    return sample(-segments * step, step, 2 * segments + 1);
}

/// The segments that miss the function by more than a step of 8 bits. Next to a pole, the result's
/// range ends where calibration saw the operand's end, so what lies beyond does not count.
std::vector<std::int64_t> bentSegments(const std::vector<float>& values, bool isSingular) {
    constexpr float int8Step = 256;
    constexpr float full = 32767;
    std::vector<std::int64_t> bent;
    for (std::int64_t i = 0; i < segments; ++i) {
        const float left = values[2 * i];
        const float right = values[2 * i + 2];
        const bool saturates = isSingular && std::max(std::abs(left), std::abs(right)) >= full;
        if (!saturates && std::abs(values[2 * i + 1] - (left + right) / 2) > int8Step)
            bent.push_back(i);
    }
    return bent;
}

/// The ends of the segments, with no rise that TOSA's 16 bits cannot hold.
std::vector<float> entriesOf(const std::vector<float>& values) {
    constexpr float maxRise = 32767;
    std::vector<float> entries(segments + 1, std::nearbyint(values.back()));
    for (std::int64_t i = segments; i-- > 0;)
        entries[i] = std::clamp(std::nearbyint(values[2 * i]), entries[i + 1] - maxRise,
                                entries[i + 1] + maxRise);
    return entries;
}

/// Where a function bends too sharply near zero, a second table corrects the first there.
Value interpolate(TosaBuilder& tosa, const Value& value, const Value& result,
                  const Sampler& sample) {
    const auto look = [&](const Value& index, std::vector<float> entries) {
        const Value table =
            tosa.constant(Tensor::of({segments + 1}, std::move(entries)).cast(DType::Int16));
        return tosa.apply(Op::TABLE, {index, table},
                          {.type = Type::INT32,
                           .shape = value.shape,
                           .scale = result.scale / segmentSteps,
                           .reach = result.reach * segmentSteps});
    };
    const bool isSingular = tosa.context.node().has(OpTrait::Singular);
    const std::vector<float> values = sampled(sample, 1);
    const std::vector<float> entries = entriesOf(values);
    std::vector<std::int64_t> bent = bentSegments(values, false);
    const Value coarse = look(value, entries);
    if (bent.empty()) return rescale(tosa, coarse, result);

    constexpr std::int64_t firstZoomed = segments / 2 - segments / 2 / zoom;
    std::vector<float> closer = sampled(sample, zoom);
    bent = bentSegments(values, isSingular);
    std::erase_if(bent,
                  [](std::int64_t i) { return i >= firstZoomed && i < segments - firstZoomed; });
    if (!bent.empty() || !bentSegments(closer, isSingular).empty()) {
        tosa.refuse(
            fail("it bends too sharply over this range for a 16-bit table, which has {} entries",
                 segments + 1));
    }
    // Half of each difference, which always fits.
    for (std::int64_t i = 0; i < std::ssize(closer); ++i) {
        const std::int64_t segment = firstZoomed + i / (2 * zoom);
        const float share = static_cast<float>(i % (2 * zoom)) / (2 * zoom);
        closer[i] = (closer[i] - std::lerp(entries[segment], entries[segment + 1], share)) / 2;
    }
    const Value half =
        look(rescale(tosa, value, {.type = Type::INT16, .scale = value.scale / zoom}),
             entriesOf(closer));
    return rescale(tosa, combine(tosa, Op::ADD, combine(tosa, Op::ADD, coarse, half), half),
                   result);
}

Value tabulated(TosaBuilder& tosa, const Value& value, const Value& like, const Sampler& sample) {
    const IntegerRange range = rangeOfType(value.type);
    const Value result{.type = value.type,
                       .shape = value.shape,
                       .scale = like.scale,
                       .zeroPoint = like.zeroPoint,
                       .reach = fullReach(range, like.zeroPoint)};
    if (value.type == Type::INT16) return interpolate(tosa, value, result, sample);
    std::vector<float> table = sample(range.lowest, 1, range.highest - range.lowest + 1);
    for (float& entry : table) entry = std::nearbyint(entry);
    const Shape count{std::ssize(table)};
    return tosa.apply(Op::TABLE, {value, tosa.constant(Tensor::of(count, table).cast(DType::Int8))},
                      result);
}

/// On a U55, Vela may read an operand in another shape where both broadcast. Above four dimensions,
/// it does not see that a single number on the left must be broadcast.
Value spreadIfBothBroadcast(TosaBuilder& tosa, const Value& left, const Value& right) {
    const Shape shape = broadcastShape(left, right);
    const bool isMissed = shape.size() > 4 && elementCount(left.shape) == 1;
    if (tosa.chip != Chip::U55 || left.shape == shape || (right.shape == shape && !isMissed))
        return left;
    return tosa.tile(left, zipped(shape, left.shape, std::divides()));
}

}  // namespace

Value rescale(TosaBuilder& tosa, const Value& value, Value like) {
    if (value.type == like.type && value.scale == like.scale && value.zeroPoint == like.zeroPoint)
        return value;
    like.shape = value.shape;
    like.reach = std::min(std::ceil(value.reach * value.scale / like.scale),
                          fullReach(rangeOfType(like.type), like.zeroPoint));
    return applyRescale(tosa, value, like, std::array{value.scale}, std::array{value.reach});
}

Value rescaleChannels(TosaBuilder& tosa, const Value& sums, std::span<const double> scales,
                      std::span<const double> reaches) {
    Value widest = sums;
    widest.reach = std::ranges::max(reaches);
    if (sums.type == Type::INT32) requireInt32(tosa, widest);
    Value result = tosa.wanted();
    result.shape = sums.shape;
    return applyRescale(tosa, sums, result, scales, reaches);
}

Value widen(TosaBuilder& tosa, const Value& value, double finer) {
    if (value.isFloat()) return value;
    return rescale(tosa, value, {.type = Type::INT32, .scale = value.scale / finer});
}

Value narrow(TosaBuilder& tosa, const Value& value) {
    return value.isFloat() ? value : rescale(tosa, value, tosa.wanted());
}

Value zeroBias(TosaBuilder& tosa, const Value& image, std::int64_t channels) {
    const Tensor zeros = Tensor::zeros(DType::Int32, {channels});
    return image.type == Type::INT8 ? tosa.constant(zeros)
                                    : tosa.constant48(zeros.elements<std::int32_t>());
}

double storedValue(const Value& like, double real) {
    if (like.isFloat()) return real;
    const auto [lowest, highest] = rangeOfType(like.type);
    return std::clamp(std::nearbyint(real / like.scale) + static_cast<double>(like.zeroPoint),
                      static_cast<double>(lowest), static_cast<double>(highest));
}

Value clamp(TosaBuilder& tosa, const Value& value, Interval range) {
    const double low = storedValue(value, range.low);
    const double high = storedValue(value, range.high);
    if (low == storedValue(value, Interval{}.low) && high == storedValue(value, Interval{}.high))
        return value;
    const auto bytesOf = [&](double bound) {
        return tosa.content(tosa.scalar(value.type, bound))->bytes();
    };
    return tosa.apply(Op::CLAMP, {value}, value, {.low = bytesOf(low), .high = bytesOf(high)});
}

Value combine(TosaBuilder& tosa, Op op, const Value& left, const Value& right) {
    Value result = left;
    result.shape = broadcastShape(left, right);
    if (op == Op::ADD || op == Op::SUB) result.reach += right.reach;
    if (op == Op::MAXIMUM || op == Op::MINIMUM) result.reach = std::max(left.reach, right.reach);
    requireInt32(tosa, result);
    return tosa.apply(op, {spreadIfBothBroadcast(tosa, left, right), right}, result);
}

Value combineWidened(TosaBuilder& tosa, Op op, const Value& left, const Value& right) {
    const Value second = widen(tosa, right);
    return combine(tosa, op, widen(tosa, left), second);
}

Value multiply(TosaBuilder& tosa, const Value& left, const Value& right, int shift) {
    const Value result{.type = left.isFloat() ? Type::FP32 : Type::INT32,
                       .shape = broadcastShape(left, right),
                       .scale = std::ldexp(left.scale * right.scale, shift),
                       .reach = std::ceil(std::ldexp(left.reach * right.reach, -shift))};
    requireInt32(tosa, result);
    return tosa.apply(Op::MUL,
                      {widen(tosa, spreadIfBothBroadcast(tosa, left, right)), widen(tosa, right),
                       tosa.scalar(Type::INT8, shift)},
                      result);
}

Value reduce(TosaBuilder& tosa, Op op, const Value& value, std::int64_t axis) {
    const std::int64_t length = value.shape[axis];
    if (length == 1) return value;
    const std::int64_t before = elementCount({value.shape.begin(), value.shape.begin() + axis});
    const std::int64_t after = elementCount(value.shape) / before / length;
    Value result = value;
    constexpr std::int64_t maxAddends = 8;
    if (op == Op::REDUCE_SUM && length <= maxAddends && after > longestAxis) {
        Shape begin(value.shape.size());
        Shape size = value.shape;
        size[axis] = 1;
        result = tosa.slice(value, begin, size);
        while (++begin[axis] < length)
            result = combine(tosa, Op::ADD, result, tosa.slice(value, begin, size));
        return result;
    }
    if (op == Op::REDUCE_SUM) {
        tosa.limitOnU55("the summed dimension", length, longestAxis);
        if (after > 1) {
            tosa.limitOnU55("the product of the dimensions on one side of the summed one",
                            std::max(before, after), longestAxis);
        }
        result.reach *= static_cast<double>(length);
        requireInt32(tosa, result);
    }
    result.shape = value.shape;
    result.shape[axis] = 1;
    if (axis == value.rank() - 1 && value.rank() <= 3)
        return tosa.apply(op, {value}, result, {.axis = axis});
    const Shape reduced = result.shape;
    // The NPU sums along the innermost axis only, so a trailing 1 would cost it a transpose.
    const Shape view = after > 1 ? Shape{before, length, after} : Shape{1, before, length};
    const std::int64_t middle = after > 1 ? 1 : 2;
    result.shape = view;
    result.shape[middle] = 1;
    return tosa.reshape(tosa.apply(op, {tosa.reshape(value, view)}, result, {.axis = middle}),
                        reduced);
}

Value lookUp(TosaBuilder& tosa, const Value& value, Value like,
             const std::function<double(double)>& function) {
    like.type = value.type;
    return tabulated(
        tosa, value, like, [&](std::int64_t first, std::int64_t step, std::int64_t count) {
            std::vector<float> values(count);
            for (std::int64_t i = 0; i < count; ++i) {
                const double input =
                    static_cast<double>(first + i * step - value.zeroPoint) * value.scale;
                values[i] = static_cast<float>(storedValue(like, function(input)));
            }
            return values;
        });
}

Value lookUpNode(TosaBuilder& tosa) {
    const LoweringContext& context = tosa.context;
    const Value input = tosa.arranged(soleVariable(context.graph, context.node()).value());
    return tabulated(
        tosa, input, tosa.wanted(), [&](std::int64_t first, std::int64_t step, std::int64_t count) {
            Result<std::vector<float>> values = storedResults(context, first, step, count);
            if (!values) tosa.refuse(values.error());
            return values ? *std::move(values) : std::vector<float>(count);
        });
}

}  // namespace lowerdeck::ethos_u
