#include "compiler_core/backends/ethos_u/arithmetic.h"

#include <algorithm>
#include <cmath>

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

/// Between its 513 entries, a 16-bit table draws straight lines.
Value interpolate(TosaBuilder& tosa, const Value& value, const Value& result,
                  const std::function<double(double)>& storedAt) {
    constexpr int entries = 513;
    constexpr double step = 128;
    constexpr double int8Step = 256;
    std::vector<double> table(entries);
    for (int i = 0; i < entries; ++i) {
        const double at = (i - entries / 2) * step;  // NOLINT(*-integer-division): the middle entry
        table[i] = storedAt(at);
        if (i > 0 && std::abs(storedAt(at - step / 2) - (table[i - 1] + table[i]) / 2) > int8Step) {
            tosa.refuse(
                fail("it bends too sharply over this range for a 16-bit table, which has "
                     "{} entries",
                     entries));
        }
    }
    const Value lookup = tosa.constant(Tensor::of({entries}, std::move(table)).cast(DType::Int16));
    const Value fine{.type = Type::INT32,
                     .shape = value.shape,
                     .scale = result.scale / step,
                     .reach = result.reach * step};
    return rescale(tosa, tosa.apply(Op::TABLE, {value, lookup}, fine), result);
}

/// Where both operands broadcast, Vela may read one of them in another shape on a U55.
Value spreadIfBothBroadcast(TosaBuilder& tosa, const Value& left, const Value& right) {
    const Shape shape = broadcastShape(left, right);
    if (tosa.chip != Chip::U55 || left.shape == shape || right.shape == shape) return left;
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

Value lookUp(TosaBuilder& tosa, const Value& value, const Value& like,
             const std::function<double(double)>& function) {
    const auto [lowest, highest] = rangeOfType(value.type);
    const Value result{.type = value.type,
                       .shape = value.shape,
                       .scale = like.scale,
                       .zeroPoint = like.zeroPoint,
                       .reach = fullReach({lowest, highest}, like.zeroPoint)};
    const auto storedAt = [&](double stored) {
        return storedValue(result,
                           function((stored - static_cast<double>(value.zeroPoint)) * value.scale));
    };
    if (value.type == Type::INT16) return interpolate(tosa, value, result, storedAt);
    std::vector<std::int8_t> table;
    for (std::int64_t stored = lowest; stored <= highest; ++stored)
        table.push_back(static_cast<std::int8_t>(storedAt(static_cast<double>(stored))));
    const Shape entries{std::ssize(table)};
    return tosa.apply(Op::TABLE, {value, tosa.constant(Tensor::of(entries, table))}, result);
}

}  // namespace lowerdeck::ethos_u
