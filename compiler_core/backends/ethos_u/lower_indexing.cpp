// Generic calls that compare, select, look up and cast. They see contiguous tensors.
#include <cmath>

#include "compiler_core/backends/api/generic_calls.h"
#include "compiler_core/backends/ethos_u/arithmetic.h"

namespace lowerdeck::ethos_u {
namespace {

using tosa::Op;
using Type = tosa::DType;

Result<void> requireU85(const Aten& op, const TosaBuilder& tosa) {
    if (tosa.chip != Chip::U55) return {};
    return fail("{} has no operator for {}", tosa.limiter(), op.op);
}

Value aligned(TosaBuilder& tosa, std::size_t input) {
    return tosa.reshape(tosa.stored(input), alignedShape(tosa.context, input));
}

Value constantLike(TosaBuilder& tosa, Value like, double real) {
    const Value number = tosa.scalar(like.type, storedValue(like, real), tosa.wanted().rank());
    like.operand = number.operand;
    like.shape = number.shape;
    return like;
}

/// Both sides of a comparison in int32, at one scale.
Result<std::vector<Value>> comparable(const Aten& op, TosaBuilder& tosa) {
    const LoweringContext& context = tosa.context;
    const bool hasNumber = context.node().inputs.size() == 1;
    if (!context.input(0).quantization || (!hasNumber && !context.input(1).quantization))
        return fail("{} compares only quantized values", tosa.limiter());
    const Value left = aligned(tosa, 0);
    constexpr double finer = 1024;
    Value common{.type = Type::INT32,
                 .scale = std::max(left.scale, tosa.stored(hasNumber ? 0 : 1).scale) / finer};
    const Value first = rescale(tosa, left, common);
    if (!hasNumber) return std::vector{first, rescale(tosa, aligned(tosa, 1), common)};
    // A number that is to be met exactly is rounded as the tensor was.
    double number = numberArgument(op, 1);
    if (comparisonOf(op) <= Comparison::NotEqual)
        number = std::nearbyint(number / left.scale) * left.scale;
    const double reach = 2 * left.reach * left.scale;
    if (std::isnan(number)) return fail("it compares with NaN");
    return std::vector{first, constantLike(tosa, common, std::clamp(number, -reach, reach))};
}

Result<Value> lowerComparison(const Aten& op, TosaBuilder& tosa) {
    LD_TRY(requireU85(op, tosa));
    using enum Comparison;
    std::vector<Value> sides = LD_TRY(comparable(op, tosa));
    const Comparison kind = comparisonOf(op);
    if (kind == Less || kind == LessEqual) std::ranges::reverse(sides);
    constexpr std::array codes{Op::EQUAL,         Op::EQUAL,   Op::GREATER,
                               Op::GREATER_EQUAL, Op::GREATER, Op::GREATER_EQUAL};
    const Value result = tosa.apply(codes.at(static_cast<std::size_t>(kind)), sides, tosa.wanted());
    return kind == NotEqual ? tosa.apply(Op::LOGICAL_NOT, {result}, result) : result;
}

Result<Value> lowerLogic(const Aten& op, TosaBuilder& tosa) {
    constexpr std::array codes{Op::LOGICAL_NOT, Op::LOGICAL_AND, Op::LOGICAL_OR, Op::LOGICAL_XOR};
    const Logic kind = LD_TRY(logicOf(op, tosa.context));
    std::vector<Value> operands{aligned(tosa, 0)};
    if (kind != Logic::Not) operands.push_back(aligned(tosa, 1));
    return tosa.apply(codes.at(static_cast<std::size_t>(kind)), operands, tosa.wanted());
}

Result<Value> lowerAny(const Aten& op, TosaBuilder& tosa) {
    if (tosa.context.input(0).dtype != DType::Bool)
        return fail("an NPU does logic only on booleans, not on {}", tosa.context.input(0).dtype);
    const Shape extents = comparedExtents(op, tosa.context);
    const Value found =
        tosa.apply(Op::REDUCE_ANY, {tosa.reshape(tosa.stored(0), extents)},
                   {.type = Type::BOOL, .shape = {extents[0], 1, extents[2]}}, {.axis = 1});
    return tosa.reshape(found, tosa.result.shape);
}

/// `where` and `masked_fill`, whose values all have the result's scale.
Result<Value> lowerSelection(const Aten& op, TosaBuilder& tosa) {
    const bool fills = op.op != "aten::where.self";
    std::vector<Value> operands;
    for (std::size_t i = 0; i < tosa.context.node().inputs.size(); ++i) {
        if (i != (fills ? 1 : 0) && !tosa.context.input(i).quantization)
            return fail("{} selects only among quantized values", tosa.limiter());
        operands.push_back(aligned(tosa, i));
    }
    if (fills)
        operands = {operands[1], constantLike(tosa, tosa.wanted(), numberArgument(op, 2)),
                    operands[0]};
    return tosa.apply(Op::SELECT, operands, tosa.wanted());
}

/// `table` lies as [batch, entries, run], and `indices` as [batch, count].
Value gathered(TosaBuilder& tosa, const Value& table, const Value& indices) {
    Value result = table;
    result.shape[1] = indices.shape[1];
    return tosa.apply(Op::GATHER, {table, indices}, result);
}

/// Looks up each row's own scale too, in 16 bits.
Value timesRowScales(TosaBuilder& tosa, Value rows, const Value& indices) {
    const std::vector<float>& all = tosa.context.input(0).quantization.value().scales;
    const float unit =
        std::ranges::max(all) / static_cast<float>(integerRange(DType::Int16).highest);
    Value scales = tosa.constant(tosa.context.constants.derive(hashOf("row scales", all), [&] {
        return quantizeValues(Tensor::of({1, std::ssize(all), 1}, all), DType::Int16, {{unit}});
    }));
    scales.scale = unit;
    scales.reach = fullReach(integerRange(DType::Int16), 0);
    rows.scale = 1;
    const Value wide = rescale(tosa, rows, {.type = Type::INT16});
    return narrow(tosa, multiply(tosa, wide, gathered(tosa, scales, indices)));
}

Result<Value> lowerLookup(const Aten& op, TosaBuilder& tosa) {
    LD_TRY(requireU85(op, tosa));
    const Shape extents = LD_TRY(lookupExtents(op, tosa.context));
    const std::int64_t count = elementCount(tosa.stored(1).shape);
    tosa.limit("the number of entries or of indices", std::max(extents[1], count), longestAxis);
    const Value indices = tosa.reshape(tosa.stored(1), {1, count});
    // All that lies before the dimension moves behind it, so that one list of indices serves.
    const Shape swap{1, 0, 2};
    const Value table = tosa.transpose(tosa.reshape(tosa.stored(0), extents), swap);
    Value rows =
        gathered(tosa, tosa.reshape(table, {1, extents[1], extents[0] * extents[2]}), indices);
    const std::optional<Quantization>& qparams = tosa.context.input(0).quantization;
    if (qparams && qparams->axis) rows = timesRowScales(tosa, rows, indices);
    return tosa.reshape(tosa.transpose(tosa.reshape(rows, {count, extents[0], extents[2]}), swap),
                        tosa.result.shape);
}

Result<Value> lowerGather(const Aten& op, TosaBuilder& tosa) {
    LD_TRY(requireU85(op, tosa));
    const Value table = tosa.stored(0);
    const Shape& shape = tosa.result.shape;
    const std::int64_t dim = tosa.context.physicalDim(dimArgument(op, 1, tosa.context.result()));
    Shape size = shape;
    size[dim] = table.shape[dim];
    const Shape swap = swapWithLast(shape.size(), dim);
    const std::int64_t batch = elementCount(shape) / shape[dim];
    tosa.limit("the number of entries or of indices", std::max({batch, size[dim], shape[dim]}),
               longestAxis);
    const Value rows = tosa.reshape(
        tosa.transpose(tosa.slice(table, Shape(shape.size()), size), swap), {batch, size[dim], 1});
    const Value found = gathered(
        tosa, rows, tosa.reshape(tosa.transpose(tosa.stored(1), swap), {batch, shape[dim]}));
    return tosa.transpose(tosa.reshape(found, permute(shape, swap)), swap);
}

Result<Value> lowerArgMax(const Aten& op, TosaBuilder& tosa) {
    constexpr std::int64_t maxOnU55 = 127;
    if (!tosa.context.input(0).quantization)
        return fail("{} compares only quantized values", tosa.limiter());
    const Shape extents = comparedExtents(op, tosa.context);
    const Shape shape = tosa.stored(0).shape;
    Value values = tosa.stored(0);
    if (tosa.context.input(0).order == DimOrder::Contiguous)
        values = tosa.transpose(tosa.reshape(values, extents), {0, 2, 1});
    tosa.limitOnU55("the compared dimension", extents[1], maxOnU55);
    tosa.limit("the longest dimension", std::max(extents[1], elementCount(shape) / extents[1]),
               longestAxis);
    if (tosa.chip == Chip::U55 && values.type != Type::INT8)
        return fail("{} finds an index only in int8", tosa.limiter());
    if (op.op == "aten::argmin") {
        const Value mirrored{.scale = values.scale,
                             .zeroPoint = values.type == Type::INT8 ? -1 - values.zeroPoint : 0};
        values = lookUp(tosa, values, mirrored, [](double x) { return -x; });
    }
    const std::int64_t rows = extents[0] * extents[2];
    const Value found = tosa.apply(Op::ARGMAX, {tosa.reshape(values, {1, 1, rows, extents[1]})},
                                   {.type = Type::INT32, .shape = {1, 1, rows}}, {.axis = 3});
    return tosa.reshape(found, tosa.result.shape);
}

Traits argMaxTraits(const Aten& op, const Candidate& candidate) {
    const TensorType& input = candidate.graph[candidate.node.input()].type;
    const bool byChannel = input.rank() == 4 &&
                           std::holds_alternative<std::int64_t>(op.arguments.at(1)) &&
                           dimArgument(op, 1, input) == 1;
    return integers(byChannel ? Layout::ChannelsLast : Layout::Contiguous);
}

/// A byte goes through a table, which takes no notice of its sign.
Result<Value> lowerCast(const Aten& /*op*/, TosaBuilder& tosa) {
    constexpr double bytes = 256;
    const TensorType& from = tosa.context.input(0);
    const TensorType& to = tosa.context.result();
    Value input = tosa.stored(0);
    if (from.dtype == DType::Int64) return input;
    if (from.dtype == DType::UInt8 && to.quantization) {
        const Value exact{.zeroPoint = integerRange(DType::Int8).lowest};
        const Value like = to.dtype == DType::Int8 ? tosa.wanted() : exact;
        return narrow(tosa,
                      lookUp(tosa, input, like, [](double x) { return x < 0 ? x + bytes : x; }));
    }
    if (from.dtype == DType::Bool && to.quantization) {
        const Value zero = constantLike(tosa, tosa.wanted(), 0);
        return tosa.apply(Op::SELECT, {input, constantLike(tosa, tosa.wanted(), 1), zero},
                          tosa.wanted());
    }
    if (from.dtype != DType::Int8 || !from.quantization || to.dtype != DType::UInt8)
        return fail("{} does not cast {} to {}", tosa.limiter(), from.logicalDType(),
                    to.logicalDType());
    // A whole number may have been rounded down by half a step.
    return lookUp(tosa, input, {}, [&](double x) {
        const double whole = std::clamp(std::floor(x + input.scale / 2), 0.0, bytes - 1);
        return whole < bytes / 2 ? whole : whole - bytes;
    });
}

Result<Value> lowerFlip(const Aten& op, TosaBuilder& tosa) {
    Value values = tosa.stored(0);
    if (!tosa.quantized()) return fail("{} flips only quantized values", tosa.limiter());
    const Shape shape = values.shape;
    for (const std::int64_t dim : std::get<Shape>(op.arguments.at(1))) {
        Shape image = around(shape, (dim + std::ssize(shape)) % std::ssize(shape));
        tosa.limit("the longest dimension", std::ranges::max(image), longestAxis);
        image.insert(image.begin(), 1);
        values = tosa.reshape(values, image);
        values = tosa.apply(Op::REVERSE, {values}, values, {.axis = 2});
    }
    return tosa.reshape(values, shape);
}

}  // namespace

Rows indexingRows() {
    const Traits moves = integers(Layout::Contiguous, RangeRule::KeepInput);
    const Traits selects = integers(Layout::Contiguous, RangeRule::ImposeOnInputs);
    const auto lookupTraits = [moves](const Aten& /*op*/, const Candidate& candidate) {
        if (!isEmbedding(candidate.graph, candidate.node)) return Traits(moves);
        Traits traits = integers(Layout::Contiguous);
        traits.quantizesTable = true;
        return traits;
    };
    Rows rows{{selects, lowerSelection, "aten::where.self"},
              {selects, lowerSelection, "aten::masked_fill.Scalar"},
              {moves, lowerGather, "aten::gather"},
              {moves, lowerFlip, "aten::flip"},
              {argMaxTraits, lowerArgMax, "aten::argmax"},
              {argMaxTraits, lowerArgMax, "aten::argmin"},
              {Traits{}, lowerAny, "aten::any.dim"},
              {integers(Layout::Uniform), lowerCast, "aten::_to_copy"}};
    for (const char* name : lookupCalls) rows.emplace_back(lookupTraits, lowerLookup, name);
    for (const char* name : comparisonCalls)
        rows.emplace_back(integers(Layout::Contiguous), lowerComparison, name);
    for (const char* name : logicCalls) rows.emplace_back(Traits{}, lowerLogic, name);
    return rows;
}

}  // namespace lowerdeck::ethos_u
