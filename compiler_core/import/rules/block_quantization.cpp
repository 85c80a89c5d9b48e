// The operators that torchao leaves in a model. Each block of a tensor has its own parameters.

#include <algorithm>
#include <cmath>
#include <limits>
#include "compiler_core/base/ranges.h"
#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {

namespace {

using enum Binary::Kind;

/// A tensor cut into blocks. Neighbouring dimensions that play one part are joined, so that a
/// tensor of rows, or a matrix of groups, becomes [blocks, size].
struct Blocks {
    Shape counts;  // of blocks along each of the tensor's own dimensions
    Shape shape;
    Shape within;  // the dimensions of `shape` that run through one block

    Blocks(const Shape& whole, const Shape& block) {
        if (block.size() != whole.size())
            throw Refused(fail("blocks of {} do not fit shape {}", block, whole));
        const auto extend = [&](std::int64_t size, bool isWithin) {
            if (size == 1) return;
            if (shape.empty() || isAmong(std::ssize(shape) - 1, within) != isWithin) {
                if (isWithin) within.push_back(std::ssize(shape));
                shape.push_back(1);
            }
            shape.back() *= size;
        };
        for (std::size_t dim = 0; dim < whole.size(); ++dim) {
            if (block[dim] < 1 || whole[dim] % block[dim] != 0)
                throw Refused(fail("blocks of {} do not fit shape {}", block, whole));
            extend(counts.emplace_back(whole[dim] / block[dim]), false);
            extend(block[dim], true);
        }
    }
    Blocks(const Call& call, const GraphBuilder& graph)
        : Blocks(graph.shape(call.self()), call.integers("block_size")) {}

    [[nodiscard]] bool areRows(const Shape& whole) const {
        return !whole.empty() && counts.back() == 1 &&
               std::equal(counts.begin(), counts.end() - 1, whole.begin());
    }
    /// A scale or a zero point, as floats that broadcast over `shape`.
    Value spread(const Call& call, GraphBuilder& graph, std::string_view name) const {
        Shape each = shape;
        for (const std::int64_t dim : within) each[dim] = 1;
        return call.has(name) ? graph.reshape(graph.cast(call.tensor(name), DType::Float32), each)
                              : graph.filled(each, 0);
    }
    Value of(const Call& call, GraphBuilder& graph) const {
        return graph.reshape(graph.cast(call.self(), DType::Float32), shape);
    }
};

DType dtypeArgument(const Call& call, std::string_view name, DType otherwise) {
    if (call.holds<std::int64_t>(name)) return static_cast<DType>(call.integer(name));
    return call.has(name) ? std::get<DType>(call.argument(name)) : otherwise;
}

Interval levelsOf(const Call& call, std::string_view type) {
    const DType dtype = dtypeArgument(call, type, DType::Int8);
    const IntegerRange all = dtype == DType::UInt8 ? IntegerRange{0, 255} : integerRange(dtype);
    return {static_cast<float>(call.real("quant_min", static_cast<double>(all.lowest))),
            static_cast<float>(call.real("quant_max", static_cast<double>(all.highest)))};
}

/// torchao's arithmetic. It dies where the pair that reads it becomes a DynamicQuantize.
Imported chooseBlockQParams(const Call& call, GraphBuilder& graph) {
    const Blocks blocks(call, graph);
    const Interval levels = levelsOf(call, "target_dtype");
    const auto extreme = [&](const char* op, Interval side) {
        Value value = blocks.of(call, graph);
        if (!blocks.within.empty()) value = graph.aten(op, {value, blocks.within});
        return graph.add(Clamp{side}, {value});
    };
    const Value minimum = extreme("aten::amin", {.high = 0});
    const Value maximum = extreme("aten::amax", {.low = 0});
    const auto& mapping = std::get<std::string>(call.argument("mapping_type"));
    const bool symmetric = mapping == "SYMMETRIC";
    if (!symmetric && mapping != "ASYMMETRIC")
        throw Refused(fail("the mapping {} is not supported", mapping));
    const Value span =
        symmetric
            ? graph.binary(
                  Mul, graph.aten("aten::maximum", {graph.binary(Mul, minimum, -1), maximum}), 2)
            : graph.binary(Sub, maximum, minimum);
    const auto least = static_cast<float>(call.real("eps", std::numeric_limits<float>::min()));
    const Value scale =
        graph.add(Clamp{{.low = least}}, {graph.binary(Div, span, levels.high - levels.low)});
    const Shape each = graph.shape(scale);
    const Value zeroPoint =
        symmetric
            ? graph.filled(each, std::trunc((levels.low + levels.high + 1) / 2))
            : graph.add(
                  Clamp{levels},
                  {graph.binary(Sub, graph.filled(each, levels.low),
                                graph.aten("aten::round", {graph.binary(Div, minimum, scale)}))});

    Shape shape;
    const Shape block = call.integers("block_size");
    for (std::size_t dim = 0; dim < block.size(); ++dim) {
        if (call.flag("keepdim") || block[dim] == 1 || blocks.counts[dim] > 1)
            shape.push_back(blocks.counts[dim]);
    }
    const Values both{
        graph.cast(graph.reshape(scale, shape),
                   dtypeArgument(call, "scale_dtype", graph.dtype(call.self()))),
        graph.cast(graph.reshape(zeroPoint, shape),
                   dtypeArgument(call, "zero_point_dtype",
                                 symmetric ? graph.dtype(call.self()) : DType::Int32))};
    if (!symmetric && levels.high - levels.low == 255 && blocks.areRows(graph.shape(call.self())))
        graph.noteRounded(both.front(), call.self());
    return both;
}

Imported quantizeBlocks(const Call& call, GraphBuilder& graph) {
    const Blocks blocks(call, graph);
    const Interval levels = levelsOf(call, "output_dtype");
    const Value inverse = graph.aten("aten::reciprocal", {blocks.spread(call, graph, "scale")});
    const Value steps =
        graph.aten("aten::round", {graph.binary(Mul, blocks.of(call, graph), inverse)});
    const Value level = graph.add(
        Clamp{levels}, {graph.binary(Add, steps, blocks.spread(call, graph, "zero_point"))});
    const Value stored = graph.cast(graph.reshape(level, graph.shape(call.self())),
                                    dtypeArgument(call, "output_dtype", DType::Int8));
    if (graph.roundedFrom(call.tensor("scale")) == call.self() && levels.high - levels.low == 255 &&
        call.has("zero_point") && graph.isFloat(call.self()) && !graph.isConstant(call.self()))
        graph.noteRounded(stored, graph.add(DynamicQuantize{}, {call.self()}));
    return stored;
}

/// A symmetric matrix keeps its integers: 4 bits in groups, or 8 bits in rows.
std::optional<Value> keptInBlocks(const Call& call, GraphBuilder& graph, const Blocks& blocks) {
    const Value self = call.self();
    const Value scale = blocks.spread(call, graph, "scale");
    const Value zeroPoint = blocks.spread(call, graph, "zero_point");
    if (!graph.isConstant(self) || !graph.isConstant(scale) || !graph.isConstant(zeroPoint) ||
        graph.dtype(self) != DType::Int8 || graph.rank(self) != 2 ||
        blocks.counts[0] != graph.shape(self)[0])
        return {};
    const Tensor levels = std::get<Constant>(graph.node(self).op).value;
    const Tensor scales = graph.content(scale);
    const Tensor zeroPoints = graph.content(zeroPoint);
    const std::span<const float> all = scales.elements<float>();
    if (std::ranges::any_of(zeroPoints.elements<float>(), [](float each) { return each != 0; }) ||
        !std::ranges::all_of(all, [](float each) { return std::isnormal(each) && each > 0; }))
        return {};
    const bool hasFourBits = std::ranges::all_of(
        levels.elements<std::int8_t>(), [](std::int8_t level) { return level >= -8 && level < 8; });
    if (!hasFourBits && blocks.counts[1] > 1) return {};
    return graph.quantizedConstant(
        levels,
        {{all.begin(), all.end()}, 0, 0, hasFourBits ? levels.shape()[1] / blocks.counts[1] : 0});
}

Imported dequantizeBlocks(const Call& call, GraphBuilder& graph) {
    const DType dtype = dtypeArgument(call, "output_dtype", DType::Float32);
    if (const std::optional<Value> rounded = graph.roundedFrom(call.self());
        rounded && call.has("zero_point") &&
        graph.roundedFrom(call.tensor("scale")) == Value{graph.node(*rounded).input()})
        return graph.cast(*rounded, dtype);
    const Blocks blocks(call, graph);
    if (const std::optional<Value> kept = keptInBlocks(call, graph, blocks))
        return graph.cast(*kept, dtype);
    const Value steps =
        graph.binary(Sub, blocks.of(call, graph), blocks.spread(call, graph, "zero_point"));
    const Value values = graph.binary(Mul, steps, blocks.spread(call, graph, "scale"));
    return graph.cast(graph.reshape(values, graph.shape(call.self())), dtype);
}

}  // namespace

std::vector<RuleEntry> blockQuantizationRules() {
    return {
        {"choose_qparams_affine", chooseBlockQParams},
        {"quantize_affine", quantizeBlocks},
        {"dequantize_affine", dequantizeBlocks},
    };
}

}  // namespace lowerdeck::importing
