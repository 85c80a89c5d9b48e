#include "compiler_core/quantize/poles.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/execute/function_values.h"

namespace lowerdeck {
namespace {

/// Of the result's range, by which half a step of the operand may move it anywhere.
constexpr float maxError = 0.02F;
constexpr float int8Steps = 255;
constexpr float int16Steps = 32767;

float halfStep(Interval range, float steps) {
    return (std::max(range.high, 0.0F) - std::min(range.low, 0.0F)) / steps / 2;
}

bool bearsRounding(const Graph& graph, const Node& node, Interval range, float steps) {
    const float error = halfStep(range, steps);
    if (!soleVariable(graph, node)) return error <= maxError * range.low;  // a divisor

    constexpr std::size_t intervals = 256;
    std::vector<float> points;
    for (std::size_t i = 0; i <= intervals; ++i) {
        const float at = std::lerp(range.low, range.high, static_cast<float>(i) / intervals);
        // Zero is always stored exactly.
        const float below = at >= 0 ? std::max(at - error, 0.0F) : at - error;
        points.insert(points.end(), {below, at, at + error});
    }
    const Result<std::vector<float>> values = valuesAt(graph, node, std::move(points));
    if (!values || !std::ranges::all_of(*values, [](float each) { return std::isfinite(each); }))
        return false;
    Interval reach{0, 0};
    float worst = 0;
    for (std::size_t i = 1; i < values->size(); i += 3) {
        const float value = (*values)[i];
        reach = {std::min(reach.low, value), std::max(reach.high, value)};
        worst = std::max(
            {worst, std::abs((*values)[i - 1] - value), std::abs((*values)[i + 1] - value)});
    }
    return worst <= maxError * (reach.high - reach.low);
}

Amplification judgePole(const Graph& graph, const Node& node, const Statistics& statistics,
                        ConstantCache& constants) {
    const Node& operand = graph[node.inputs.back()];
    if (const Tensor* divisors = graph.constant(node.inputs.back())) {
        const bool inverts = divisors->dtype() == DType::Float32 &&
                             std::ranges::all_of(divisors->elements<float>(),
                                                 [](float each) { return std::isnormal(each); });
        return inverts || soleVariable(graph, node) ? Amplification::None : Amplification::Pole;
    }
    const Histogram* seen = statistics.find(operand.key);
    if (seen == nullptr) return Amplification::None;  // quantizing will ask for calibration
    if (!seen->allFinite()) return Amplification::Pole;
    const Tensor found =
        constants.derive(hashOf("pole", node.key, hashOfOp(node.op), seen->range()), [&] {
            Amplification kind = Amplification::Pole;
            if (bearsRounding(graph, node, seen->range(), int16Steps)) kind = Amplification::Steep;
            if (bearsRounding(graph, node, seen->range(), int8Steps)) kind = Amplification::None;
            return Tensor::of<std::uint8_t>({1}, {static_cast<std::uint8_t>(kind)});
        });
    return static_cast<Amplification>(found.elements<std::uint8_t>()[0]);
}

}  // namespace

std::vector<Amplification> judgePoles(const Graph& graph, const Statistics& statistics,
                                      ConstantCache& constants) {
    return transformed<Amplification>(graph.nodes, [&](const Node& node) {
        return node.has(OpTrait::Singular) ? judgePole(graph, node, statistics, constants)
                                           : Amplification::None;
    });
}

}  // namespace lowerdeck
