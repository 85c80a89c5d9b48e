#include "compiler_core/quantize/eligibility.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck {
namespace {

Interval rangeOf(const Node& constant) {
    const Tensor& stored = constant.as<Constant>()->value;
    const auto& quantization = constant.type.quantization;
    const Tensor values = quantization ? dequantizeValues(stored, *quantization) : stored;
    Interval range{0, 0};
    for (const float value : values.elements<float>()) {
        if (!std::isfinite(value)) return {};
        range = {std::min(range.low, value), std::max(range.high, value)};
    }
    return range;
}

/// Of a grid over it, which always holds zero.
float widthOf(Interval range) {
    return std::max(range.high, 0.0F) - std::min(range.low, 0.0F);
}

/// A layer's result is rounded in any case, so reading it in integers loses nothing more.
bool roundsAnExponent(const Graph& graph, const Node& node) {
    const auto* unary = node.as<Unary>();
    return (node.is<Softmax>() || (unary != nullptr && unary->kind == Unary::Kind::Exp)) &&
           !graph[node.inputs[0]].hasWeights();
}

bool picksElements(const Node& node) {
    const auto* reduce = node.as<Reduce>();
    return node.is<MaxPool2d>() || (reduce != nullptr && (reduce->kind == Reduce::Kind::Max ||
                                                          reduce->kind == Reduce::Kind::Min));
}

}  // namespace

Result<Interval> observedRange(const Graph& graph, ValueId id, const Statistics& statistics) {
    const Node& node = graph[id];
    if (node.is<Constant>()) return rangeOf(node);
    const Histogram* histogram = statistics.find(node.key);
    if (histogram != nullptr) return histogram->allFinite() ? histogram->range() : Interval{};
    if (statistics.samples == 0) {
        return fail("quantizing needs calibration data").as(ErrorKind::MissingStatistics);
    }
    return fail("the result of '{}' has not been calibrated", displayName(graph, node))
        .as(ErrorKind::MissingStatistics);
}

bool isQuantizable(Interval range) {
    // Attention masks use the most negative float, or near it, for "never".
    constexpr float limit = 1e8F;
    return range.low > -limit && range.high < limit;
}

Result<std::optional<Error>> obstacleToQuantizing(const Graph& graph, ValueId id,
                                                  Sensitivity sensitivity,
                                                  const Statistics& statistics) {
    const Node& node = graph[id];
    if (sensitivity == Sensitivity::Pole) {
        return std::optional(
            fail("it is part of a division, root or logarithm, which rounding would upset"));
    }
    ValueIds values = node.inputs;
    if (node.hasWeights()) {
        if (graph.constant(values[1]) == nullptr || graph.constant(values[2]) == nullptr) {
            return std::optional(fail("its weights are not constant"));
        }
        values.resize(1);
    }
    values.push_back(id);
    const bool exponent = sensitivity == Sensitivity::Exponent || roundsAnExponent(graph, node);
    Interval widestInput{0, 0};
    for (const ValueId value : values) {
        if (graph[value].type.logicalDType() != DType::Float32) continue;
        if (graph[value].type.byteSize() == 0) return std::optional(fail("it has an empty tensor"));
        const Interval range = LD_TRY(observedRange(graph, value, statistics));
        // Beyond this a step changes an exponential by more than half, as it does under a mask.
        constexpr float widestExponent = 128;
        const bool feedsExponent = value == id ? sensitivity == Sensitivity::Exponent : exponent;
        if (!isQuantizable(range) || (feedsExponent && widthOf(range) > widestExponent)) {
            return std::optional(fail("its values reach from {} to {}, too far for integers",
                                      range.low, range.high));
        }
        constexpr double drowning = 4;
        if (const auto* pad = node.as<Pad>();
            pad != nullptr && std::abs(pad->value) > drowning * std::max(-range.low, range.high)) {
            return std::optional(
                fail("it pads with {}, far outside its input's range", pad->value));
        }
        // Its result keeps the input's grid, of which it would use a few steps.
        constexpr float sparest = 16;
        if (value == id && picksElements(node) && widthOf(range) > 0 &&
            widthOf(widestInput) > sparest * widthOf(range)) {
            return std::optional(fail("its input reaches from {} to {}, far beyond its result",
                                      widestInput.low, widestInput.high));
        }
        if (widthOf(range) > widthOf(widestInput)) widestInput = range;
    }
    return std::optional<Error>();
}

std::optional<Quantization> int8Quantization(const Node& node) {
    using Limits = std::numeric_limits<std::int8_t>;
    const auto* grid = node.as<FakeQuantize>();
    if (grid == nullptr || grid->highest - grid->lowest != Limits::max() - Limits::min() ||
        grid->zeroPoint < grid->lowest || grid->zeroPoint > grid->highest) {
        return {};
    }
    return Quantization{{static_cast<float>(grid->scale)},
                        static_cast<std::int32_t>(grid->zeroPoint - grid->lowest + Limits::min())};
}

std::vector<bool> quantizedByModel(const Graph& graph) {
    std::vector<bool> quantized(graph.size());
    if (std::ranges::none_of(graph.nodes, &Node::is<FakeQuantize>)) return quantized;

    const std::vector<std::uint32_t> uses = graph.useCounts();
    std::vector<bool> onGrid(graph.size());
    const auto takesIntegers = [&](const Node& node) {
        const std::size_t count = node.hasWeights() ? 2 : node.inputs.size();  // a bias is derived
        return std::all_of(node.inputs.data(), node.inputs.data() + count,
                           [&](ValueId input) -> bool { return onGrid[input]; }) &&
               (!node.hasWeights() ||
                (graph[node.inputs[1]].is<Constant>() && graph[node.inputs[2]].is<Constant>()));
    };
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        if (node.is<Constant>()) {
            onGrid[id] = node.type.quantization.has_value();
        } else if (int8Quantization(node)) {
            onGrid[id] = true;
            const ValueId producer = node.inputs[0];
            if (uses[producer] == 1 && !graph[producer].isSource() &&
                takesIntegers(graph[producer])) {
                quantized[producer] = true;
            }
        } else if (node.is<Reshape, Permute, Slice>() && takesIntegers(node)) {
            onGrid[id] = quantized[id] = true;
        }
    }
    return quantized;
}

}  // namespace lowerdeck
