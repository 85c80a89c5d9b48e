// Softmax, norms and division. All divide by a number that can span many magnitudes, so in
// integers that number is shifted to the top of 32 bits, looked up in a 16-bit table, and the shift
// is undone on the product. Their intermediate values need no calibration.

#include <bit>
#include <cmath>
#include <numbers>

#include "compiler_core/backends/ethos_u/arithmetic.h"

namespace lowerdeck::ethos_u {
namespace {

using tosa::Op;
using Type = tosa::DType;

constexpr double one = 32767;  // in a 16-bit table

/// The bare integers, whatever they stand for.
Value bare(Value value) {
    value.scale = 1;
    return value;
}

Value number(TosaBuilder& tosa, const Value& beside, double value) {
    return tosa.scalar(beside.isFloat() ? Type::FP32 : Type::INT32, value, beside.rank());
}

Value leadingZeros(TosaBuilder& tosa, const Value& value) {
    return tosa.apply(Op::CLZ, {value}, {.type = Type::INT32, .shape = value.shape, .reach = 32});
}

/// `function` of the top 16 bits of `value` << `shift`, which are `lowest` at least. Its results
/// must lie in (0, 1].
Value lookUpShifted(TosaBuilder& tosa, const Value& value, const Value& shift, double lowest,
                    double (*function)(double)) {
    Value top = combine(tosa, Op::LOGICAL_LEFT_SHIFT, value, shift);
    top.scale = std::ldexp(1, -16);
    top.reach = std::ldexp(1, 31);
    return lookUp(tosa, rescale(tosa, top, {.type = Type::INT16}), {.scale = 1 / one},
                  [&](double bits) { return function(std::max(bits, lowest) / lowest); });
}

Value exponentials(TosaBuilder& tosa, const Value& belowPeak) {
    constexpr double lowestExponent = 11.1;  // beyond which the table's entries round to 0
    const Value exponents =
        rescale(tosa, belowPeak, {.type = Type::INT16, .scale = lowestExponent / (one + 1)});
    return lookUp(tosa, exponents, {.scale = 1 / one},
                  [](double x) { return std::exp(std::min(x, 0.0)); });
}

/// `one` * 2^30 over the value shifted up to bit 30, given its leading zeros.
Value shiftedReciprocal(TosaBuilder& tosa, const Value& value, const Value& zeros) {
    return lookUpShifted(tosa, value, combine(tosa, Op::SUB, zeros, number(tosa, zeros, 1)), 16384,
                         [](double x) { return 1 / x; });
}

Value integerSoftmax(TosaBuilder& tosa, const Value& belowPeak, std::int64_t axis) {
    const Value powers = exponentials(tosa, belowPeak);
    // The peak adds `one` to each sum, so it has 1 to 17 leading zeros.
    const Value sum = reduce(tosa, Op::REDUCE_SUM, widen(tosa, powers), axis);
    const Value zeros = leadingZeros(tosa, sum);
    const Value reciprocal = shiftedReciprocal(tosa, sum, zeros);
    const Value excess = combine(tosa, Op::SUB, number(tosa, zeros, 17), zeros);
    Value shares =
        combine(tosa, Op::ARITHMETIC_RIGHT_SHIFT, multiply(tosa, powers, reciprocal), excess);
    shares.scale = 1 / (one * 16384);
    return narrow(tosa, shares);
}

/// The sums of the rows' squares, over 2^shift.
Value sumOfSquares(TosaBuilder& tosa, const Value& centred, int shift, bool exact) {
    const Value coarse = multiply(tosa, centred, centred, shift);
    Value sum = reduce(tosa, Op::REDUCE_SUM, coarse, 1);
    if (!exact || shift == 0) return sum;
    // A quiet row's squares would all round to 0, so what rounding dropped is summed too.
    Value restored = combine(tosa, Op::LOGICAL_LEFT_SHIFT, coarse, number(tosa, coarse, shift));
    Value dropped = combine(tosa, Op::SUB, multiply(tosa, centred, centred), restored);
    dropped.reach = std::ldexp(1, shift - 1);
    Value rest = reduce(tosa, Op::REDUCE_SUM, dropped, 1);
    rest.reach = std::ldexp(rest.reach, -shift);
    return combine(tosa, Op::ADD, sum,
                   combine(tosa, Op::ARITHMETIC_RIGHT_SHIFT, rest, number(tosa, rest, shift)));
}

int bitsFor(std::int64_t count) {
    return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count - 1)));
}

/// A row too long for one sum in 32 bits is summed in blocks of this length.
std::int64_t blockOf(std::int64_t length) {
    constexpr std::int64_t maxRow = 32768;
    std::int64_t block = length <= maxRow ? length : maxRow / 8;
    while (length % block != 0) --block;
    return block;
}

Value meanOfRows(TosaBuilder& tosa, const Value& rows) {
    const std::int64_t block = blockOf(rows.shape[1]);
    const std::int64_t blocks = rows.shape[1] / block;
    const auto mean = [&](const Value& of) {
        Value sum = reduce(tosa, Op::REDUCE_SUM, of, 1);
        sum.scale /= static_cast<double>(of.shape[1]);
        return rescale(tosa, sum, rows);
    };
    const Value means = mean(tosa.reshape(rows, {rows.shape[0] * blocks, block}));
    return mean(tosa.reshape(means, {rows.shape[0], blocks}));
}

Value integerNormalized(TosaBuilder& tosa, const Value& rows, double epsilon,
                        bool isCentred = true) {
    const std::int64_t length = rows.shape[1];
    // Both leave a difference of two values within 16 bits.
    const Value fine = widen(tosa, rows, rows.type == Type::INT8 ? 128 : 0.5);
    Value centred = isCentred ? combine(tosa, Op::SUB, fine, meanOfRows(tosa, fine)) : fine;
    centred.reach = one + 1;

    const std::int64_t block = blockOf(length);
    const std::int64_t blocks = length / block;
    const double share = std::ldexp(static_cast<double>(length), -bitsFor(block) - bitsFor(blocks));
    Value squares = sumOfSquares(tosa, tosa.reshape(centred, {rows.shape[0] * blocks, block}),
                                 bitsFor(block), rows.type == Type::INT16);
    if (blocks > 1) {
        squares = combine(tosa, Op::ARITHMETIC_RIGHT_SHIFT, squares,
                          number(tosa, squares, bitsFor(blocks)));
        squares.reach = std::ldexp(squares.reach, -bitsFor(blocks));
        squares = reduce(tosa, Op::REDUCE_SUM, tosa.reshape(squares, {rows.shape[0], blocks}), 1);
    }
    const double floor = std::max(std::round(epsilon / fine.scale / fine.scale * share), 1.0);
    const Value variance = combine(tosa, Op::ADD, squares, number(tosa, squares, floor));

    // An even shift, of which the root is half: (zeros - 2) / 2, rounded up.
    const Value zeros = leadingZeros(tosa, variance);
    const Value half =
        combine(tosa, Op::ARITHMETIC_RIGHT_SHIFT,
                combine(tosa, Op::SUB, zeros, number(tosa, zeros, 2)), number(tosa, zeros, 1));
    const Value inverseRoot = lookUpShifted(tosa, variance, combine(tosa, Op::ADD, half, half),
                                            8192, [](double x) { return 1 / std::sqrt(x); });
    const Value excess = combine(tosa, Op::SUB, number(tosa, half, 15), half);
    Value normalized = combine(tosa, Op::ARITHMETIC_RIGHT_SHIFT,
                               multiply(tosa, bare(centred), inverseRoot), excess);
    normalized.scale = std::sqrt(2 * share) / one;
    // No element lies further out than the root of the length; twice that allows for rounding.
    normalized.reach =
        std::min(2 * std::sqrt(static_cast<double>(length)) / normalized.scale, 0x1p30);
    return normalized;
}

Value floatNormalized(TosaBuilder& tosa, const Value& rows, double epsilon) {
    const auto mean = [&](const Value& value) {
        return multiply(tosa, reduce(tosa, Op::REDUCE_SUM, value, 1),
                        number(tosa, rows, 1 / static_cast<double>(rows.shape[1])));
    };
    const Value centred = combine(tosa, Op::SUB, rows, mean(rows));
    const Value variance =
        combine(tosa, Op::ADD, mean(multiply(tosa, centred, centred)), number(tosa, rows, epsilon));
    return multiply(tosa, centred, tosa.apply(Op::RSQRT, {variance}, variance));
}

Result<Value> lowerSoftmax(const Softmax& op, TosaBuilder& tosa) {
    const Value input = tosa.arranged(0);
    const std::int64_t axis = tosa.context.physicalDim(op.dim);
    const Value peak = reduce(tosa, Op::REDUCE_MAX, input, axis);
    const Value belowPeak = combineWidened(tosa, Op::SUB, input, peak);
    if (!input.isFloat()) return integerSoftmax(tosa, belowPeak, axis);
    const Value powers = tosa.apply(Op::EXP, {belowPeak}, belowPeak);
    const Value sum = reduce(tosa, Op::REDUCE_SUM, powers, axis);
    return multiply(tosa, powers, tosa.apply(Op::RECIPROCAL, {sum}, sum));
}

Result<Value> lowerLayerNorm(const LayerNorm& op, TosaBuilder& tosa) {
    const std::int64_t length = elementCount(tosa.stored(1).shape);
    const Value rows =
        tosa.reshape(tosa.stored(0), {elementCount(tosa.stored(0).shape) / length, length});
    const Value weights = tosa.reshape(tosa.stored(1), {1, length});
    Value bias = tosa.reshape(tosa.stored(2), {1, length});
    Value scaled;
    if (rows.isFloat()) {
        scaled = multiply(tosa, floatNormalized(tosa, rows, op.epsilon), weights);
    } else {
        const Value normalized = integerNormalized(tosa, rows, op.epsilon);
        const double reach = std::max(normalized.reach * weights.reach,
                                      bias.reach * bias.scale / normalized.scale / weights.scale);
        const int shift = std::max(static_cast<int>(std::ceil(std::log2(reach))) - 28, 0);
        tosa.limit("the shift that fits its weights and bias into 32 bits", shift, 30);
        scaled = multiply(tosa, normalized, weights, shift);
        bias = rescale(tosa, bias, scaled);
    }
    return tosa.reshape(narrow(tosa, combine(tosa, Op::ADD, scaled, bias)), tosa.result.shape);
}

Result<Value> lowerLogSoftmax(const Aten& op, TosaBuilder& tosa) {
    const Value input = tosa.stored(0);
    const std::int64_t axis = tosa.context.physicalDim(dimArgument(op, 1, tosa.context.result()));
    const Value peak = reduce(tosa, Op::REDUCE_MAX, input, axis);
    const Value belowPeak = combineWidened(tosa, Op::SUB, input, peak);
    const Value sum =
        reduce(tosa, Op::REDUCE_SUM, widen(tosa, exponentials(tosa, belowPeak)), axis);

    // The sum is 2^(16 - zeros) times a number from 1 to 2.
    const Value zeros = leadingZeros(tosa, sum);
    const Value fraction =
        lookUpShifted(tosa, sum, combine(tosa, Op::SUB, zeros, number(tosa, zeros, 1)), 16384,
                      [](double x) { return std::log(x); });
    Value whole = combine(tosa, Op::SUB, number(tosa, zeros, 16), zeros);
    whole.scale = std::numbers::ln2;
    const Value common{.type = Type::INT32,
                       .scale = std::max(0x1p-16, std::ldexp(belowPeak.reach * input.scale, -28))};
    Value logarithm = rescale(tosa, whole, common);
    logarithm = combine(tosa, Op::ADD, logarithm, rescale(tosa, fraction, common));
    return narrow(tosa, combine(tosa, Op::SUB, rescale(tosa, belowPeak, common), logarithm));
}

Traits normalizeTraits(const Normalize& op, const Candidate& candidate) {
    Traits traits =
        integers(op.dims == Shape{1} && candidate.node.type.rank() == 4 ? Layout::ChannelsLast
                                                                        : Layout::Contiguous);
    traits.mixesWidths = true;
    return traits;
}

Result<Value> lowerNormalize(const Normalize& op, TosaBuilder& tosa) {
    const Value input = tosa.stored(0);
    const auto [order, extents] = gatherAxes(input.shape, reducedAxes(tosa.context, op.dims));
    const auto [outer, length, inner] = extents;
    const Shape swap{0, 2, 1};
    Value rows =
        tosa.transpose(tosa.reshape(tosa.transpose(input, order), {outer, length, inner}), swap);
    rows = integerNormalized(tosa, tosa.reshape(rows, {outer * inner, length}), op.epsilon,
                             op.centred);
    rows.scale *= op.gain;
    rows = tosa.transpose(tosa.reshape(narrow(tosa, rows), {outer, inner, length}), swap);
    return tosa.transpose(tosa.reshape(rows, permute(input.shape, order)),
                          inversePermutation(order));
}

}  // namespace

Value divide(TosaBuilder& tosa, const Value& dividend, const Value& divisor) {
    constexpr int shift = 2;  // leaves room for scaling to the result
    const Value wide = widen(tosa, divisor);
    const Value positive = combine(tosa, Op::MAXIMUM, wide, number(tosa, wide, 1));
    const Value zeros = leadingZeros(tosa, positive);
    const Value product = multiply(tosa, dividend, shiftedReciprocal(tosa, positive, zeros), shift);
    Value quotient = combine(tosa, Op::ARITHMETIC_RIGHT_SHIFT, product,
                             combine(tosa, Op::SUB, number(tosa, zeros, 31), zeros));
    quotient.scale /= divisor.scale;
    return quotient;
}

Rows normalizationRows() {
    return {{integers(Layout::Uniform), lowerSoftmax},
            {integers(Layout::Contiguous), lowerLogSoftmax, "aten::_log_softmax"},
            {integers(Layout::Contiguous), lowerLayerNorm},
            {normalizeTraits, lowerNormalize}};
}

}  // namespace lowerdeck::ethos_u
