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

Imported quantize(const Call& call, GraphBuilder& graph) {
    const auto dtype = std::get<DType>(call.argument("dtype"));
    const Interval range{static_cast<float>(call.real("quant_min")),
                         static_cast<float>(call.real("quant_max"))};
    const auto [scale, zeroPoint] = qparamsOf(call, graph);
    Value value = graph.cast(call.self(), DType::Float32);
    if (call.has("scale") && !graph.isConstant(value)) {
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
    if (graph.node(value).is<FakeQuantize>()) graph.noteRounded(stored, value);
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
        const FakeQuantize& qparams = *graph.node(*rounded).as<FakeQuantize>();
        if (qparams.scale == call.real("scale") && qparams.zeroPoint == call.integer("zero_point"))
            return graph.cast(*rounded, dtype);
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
        {"quantize_per_tensor quantize_per_channel", quantize},
        {"dequantize_per_tensor dequantize_per_channel", dequantize},
    };
}

}  // namespace lowerdeck::importing
