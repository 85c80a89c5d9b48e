// The quantize and dequantize operators that PT2E leaves in a model.

#include <algorithm>

#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

using enum Binary::Kind;

struct QParams {
    Value scale;
    Value zeroPoint;
};

/// Scale and zero point as floats that broadcast over the input.
QParams qparamsOf(const Call& call, GraphBuilder& graph) {
    if (call.holds<Value>("scale")) {
        const auto scalar = [&](std::string_view name) {
            return graph.reshape(call.tensorAs(name, DType::Float32), {});
        };
        return {scalar("scale"), scalar("zero_point")};
    }
    if (call.has("scale")) {
        return {graph.filled({}, static_cast<float>(call.real("scale"))),
                graph.filled({}, static_cast<float>(call.real("zero_point")))};
    }
    Shape shape(graph.rank(call.self()), 1);
    shape.at(call.dim("axis")) = elementCount(graph.shape(call.tensor("scales")));
    const auto spread = [&](std::string_view name) {
        return call.has(name) ? graph.reshape(graph.cast(call.tensor(name), DType::Float32), shape)
                              : graph.filled(shape, 0);
    };
    return {spread("scales"), spread("zero_points")};
}

/// PyTorch's arithmetic. It dies where the pair that reads it becomes a DynamicQuantize.
Imported chooseQParams(const Call& call, GraphBuilder& graph) {
    const Value all = graph.reshape(graph.cast(call.self(), DType::Float32),
                                    {elementCount(graph.shape(call.self()))});
    const Value minimum =
        graph.add(Clamp{{.high = 0}}, {graph.add(Reduce{Reduce::Kind::Min, {0}}, {all})});
    const Value maximum =
        graph.add(Clamp{{.low = 0}}, {graph.add(Reduce{Reduce::Kind::Max, {0}}, {all})});
    const auto lowest = static_cast<float>(call.real("quant_min"));
    const auto highest = static_cast<float>(call.real("quant_max"));
    const Value scale =
        graph.add(Clamp{{.low = static_cast<float>(call.real("eps"))}},
                  {graph.binary(Div, graph.binary(Sub, maximum, minimum), highest - lowest)});
    const Value zeroPoint =
        graph.add(Clamp{{lowest, highest}},
                  {graph.binary(Sub, graph.filled({1}, lowest),
                                graph.aten("aten::round", {graph.binary(Div, minimum, scale)}))});
    const Values both{graph.cast(scale, DType::Float64), graph.cast(zeroPoint, DType::Int64)};
    graph.noteRounded(both.front(), call.self());
    return both;
}

Imported quantize(const Call& call, GraphBuilder& graph) {
    const auto dtype = std::get<DType>(call.argument("dtype"));
    const Interval range{static_cast<float>(call.real("quant_min")),
                         static_cast<float>(call.real("quant_max"))};
    const auto [scale, zeroPoint] = qparamsOf(call, graph);
    Value value = graph.cast(call.self(), DType::Float32);
    const bool isFixed = call.has("scale") && !call.holds<Value>("scale");
    if (isFixed && !graph.isConstant(value)) {
        // A narrower range becomes int8 with the same scale, behind a clamp.
        constexpr std::int64_t int8Steps = 255;
        FakeQuantize qparams{call.real("scale"), call.integer("zero_point"),
                             call.integer("quant_min"), call.integer("quant_max")};
        if (qparams.highest - qparams.lowest < int8Steps) {
            const auto real = [&](std::int64_t stored) {
                return static_cast<float>(static_cast<double>(stored - qparams.zeroPoint) *
                                          qparams.scale);
            };
            value = graph.add(Clamp{{real(qparams.lowest), real(qparams.highest)}}, {value});
            qparams.lowest =
                dtype == DType::Int8 ? std::numeric_limits<std::int8_t>::min() : qparams.lowest;
            qparams.highest = qparams.lowest + int8Steps;
        }
        value = graph.add(qparams, {value});
    }
    // The integers themselves. They die if a matching dequantize is all that reads them.
    const Value steps = graph.aten(
        "aten::round", {graph.binary(Mul, value, graph.aten("aten::reciprocal", {scale}))});
    const Value stored =
        graph.cast(graph.add(Clamp{range}, {graph.binary(Add, steps, zeroPoint)}), dtype);
    if (isFixed && graph.node(value).is<FakeQuantize>()) graph.noteRounded(stored, value);
    const bool isDynamic =
        call.holds<Value>("scale") && graph.roundedFrom(call.tensor("scale")) == call.self();
    if (isDynamic && range.high - range.low == 255 && graph.rank(value) > 0 &&
        !graph.isConstant(value))
        graph.noteRounded(stored, graph.add(DynamicQuantize{}, {value}));
    return stored;
}

/// A constant keeps its integers where they are int8 with a single zero point.
std::optional<Value> keptAsIntegers(const Call& call, GraphBuilder& graph, const QParams& qparams) {
    const Value self = call.self();
    if (!graph.isConstant(self) || !graph.isConstant(qparams.scale) ||
        !graph.isConstant(qparams.zeroPoint) || graph.dtype(self) != DType::Int8) {
        return {};
    }
    const Tensor scales = graph.content(qparams.scale);
    const Tensor zeroPoints = graph.content(qparams.zeroPoint);
    const std::span<const float> zeros = zeroPoints.elements<float>();
    if (zeros.empty() || std::ranges::count(zeros, zeros[0]) != std::ssize(zeros)) return {};
    Quantization own{{scales.elements<float>().begin(), scales.elements<float>().end()},
                     static_cast<std::int32_t>(zeros[0])};
    if (call.has("axis")) own.axis = call.dim("axis");
    return graph.quantizedConstant(graph.content(self), std::move(own));
}

Imported dequantize(const Call& call, GraphBuilder& graph) {
    const DType dtype =
        call.has("out_dtype") ? std::get<DType>(call.argument("out_dtype")) : DType::Float32;
    if (const std::optional<Value> rounded = graph.roundedFrom(call.self());
        rounded && call.has("scale")) {
        const auto* fixed = graph.node(*rounded).as<FakeQuantize>();
        const bool undoes = call.holds<Value>("scale")
                                ? fixed == nullptr && graph.roundedFrom(call.tensor("scale")) ==
                                                          Value{graph.node(*rounded).input()}
                                : fixed != nullptr && fixed->scale == call.real("scale") &&
                                      fixed->zeroPoint == call.integer("zero_point");
        if (undoes) return graph.cast(*rounded, dtype);
    }
    const QParams qparams = qparamsOf(call, graph);
    if (const std::optional<Value> kept = keptAsIntegers(call, graph, qparams))
        return graph.cast(*kept, dtype);
    const Value steps =
        graph.binary(Sub, graph.cast(call.self(), DType::Float32), qparams.zeroPoint);
    return graph.cast(graph.binary(Mul, steps, qparams.scale), dtype);
}

}  // namespace

std::vector<RuleEntry> quantizationRules() {
    return {
        {"choose_qparams", chooseQParams},
        {"quantize_per_tensor quantize_per_channel", quantize},
        {"dequantize_per_tensor dequantize_per_channel", dequantize},
    };
}

}  // namespace lowerdeck::importing
