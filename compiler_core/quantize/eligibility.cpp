#include "compiler_core/quantize/eligibility.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck {
namespace {

Interval rangeOf(const Node& constant) {
    const Tensor values = logicalValues(constant);
    Interval range{0, 0};
    for (const float value : values.elements<float>()) {
        if (!std::isfinite(value)) return {};
        range = {std::min(range.low, value), std::max(range.high, value)};
    }
    return range;
}

/// Of the range extended to zero, as a quantized range always is.
float widthOf(Interval range) {
    return std::max(range.high, 0.0F) - std::min(range.low, 0.0F);
}

bool hasConstantWeights(const Graph& graph, const Node& layer) {
    return graph[layer.weights()].is<Constant>() && graph[layer.bias()].is<Constant>();
}

/// A layer's result is rounded in any case, so reading it in integers loses nothing more.
bool roundsAnExponent(const Graph& graph, const Node& node) {
    const auto* call = node.as<Aten>();
    const bool isExponential =
        node.has(OpTrait::Exponential) || (call != nullptr && call->op == "aten::_log_softmax");
    return isExponential && !graph[node.input()].hasWeights();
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
                                                  Amplification amplification,
                                                  const Statistics& statistics, DType activations) {
    const Node& node = graph[id];
    const bool isWide = activations == DType::Int16;
    if (amplification == Amplification::Pole ||
        (amplification == Amplification::Steep && !isWide)) {
        return std::optional(fail(
            "it is part of a division, root or logarithm, where rounding causes large errors"));
    }
    if (node.hasWeights() && !hasConstantWeights(graph, node))
        return std::optional(fail("its weights are not constant"));
    ValueIds values(node.activations().begin(), node.activations().end());
    values.push_back(id);
    const bool exponent = amplification == Amplification::Exponent || roundsAnExponent(graph, node);
    Interval widestInput{0, 0};
    for (const ValueId value : values) {
        if (graph[value].type.logicalDType() != DType::Float32) continue;
        if (graph[value].type.byteSize() == 0) return std::optional(fail("it has an empty tensor"));
        const Interval range = LD_TRY(observedRange(graph, value, statistics));
        // Beyond this a step changes an exponential by more than half, as it does under a mask.
        const float maxExponentRange = isWide ? 4096 : 128;
        const bool feedsExponent =
            value == id ? amplification == Amplification::Exponent : exponent;
        if (!isQuantizable(range) || (feedsExponent && widthOf(range) > maxExponentRange)) {
            return std::optional(fail("its values reach from {} to {}, too far for integers",
                                      range.low, range.high));
        }
        constexpr double maxPadRatio = 4;
        if (const auto* pad = node.as<Pad>();
            pad != nullptr &&
            std::abs(pad->value) > maxPadRatio * std::max(-range.low, range.high)) {
            return std::optional(
                fail("it pads with {}, far outside its input's range", pad->value));
        }
        // Its result keeps the input's scale, of which it would use a few steps.
        constexpr float maxRangeRatio = 16;
        if (value == id && node.has(OpTrait::Selection) && widthOf(range) > 0 &&
            widthOf(widestInput) > maxRangeRatio * widthOf(range)) {
            return std::optional(fail("its input reaches from {} to {}, far beyond its result",
                                      widestInput.low, widestInput.high));
        }
        if (widthOf(range) > widthOf(widestInput)) widestInput = range;
    }
    return std::optional<Error>();
}

std::optional<QuantScheme> schemeWithoutRanges(const Graph& graph, const Node& node,
                                               QuantScheme wanted) {
    constexpr std::int64_t shortestRow = 8;  // that saves more than its scale takes
    if (isEmbedding(graph, node)) {
        const std::int64_t width = graph[node.input()].type.shape[1];
        if (wanted == schemes::int4Table && width % wanted.groupSize == 0) return wanted;
        const bool saves = !wanted.isFloat() && width >= shortestRow;
        return saves ? schemes::int8Weights : schemes::fp32;
    }
    if (wanted.isStatic()) return {};
    const bool isLayer = node.hasWeights() && hasConstantWeights(graph, node) &&
                         node.type.byteSize() > 0 && graph[node.input()].type.byteSize() > 0;
    if (!isLayer) return schemes::fp32;
    const bool fillsGroups =
        wanted.groupSize == 0 || graph[node.weights()].type.shape[1] % wanted.groupSize == 0;
    return fillsGroups ? wanted : schemes::dynamicInt8;
}

std::optional<Quantization> int8Quantization(const Node& node) {
    using Limits = std::numeric_limits<std::int8_t>;
    const auto* rounding = node.as<FakeQuantize>();
    if (rounding == nullptr ||
        rounding->highest - rounding->lowest != Limits::max() - Limits::min() ||
        rounding->zeroPoint < rounding->lowest || rounding->zeroPoint > rounding->highest) {
        return {};
    }
    return Quantization{
        {static_cast<float>(rounding->scale)},
        static_cast<std::int32_t>(rounding->zeroPoint - rounding->lowest + Limits::min())};
}

std::vector<bool> quantizedByModel(const Graph& graph) {
    std::vector<bool> quantized(graph.size());
    if (std::ranges::none_of(graph.nodes, &Node::is<FakeQuantize>)) return quantized;

    const std::vector<std::uint32_t> uses = graph.useCounts();
    std::vector<bool> holdsIntegers(graph.size());
    const auto isQuantized = [&](ValueId id) -> bool { return holdsIntegers[id]; };
    const auto takesIntegers = [&](const Node& node) {
        // A bias may be float: its scale follows from the other two.
        return std::ranges::all_of(node.activations(), isQuantized) &&
               (!node.hasWeights() ||
                (isQuantized(node.weights()) && hasConstantWeights(graph, node)));
    };
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        if (node.is<Constant>()) {
            holdsIntegers[id] = node.type.quantization.has_value();
        } else if (node.is<Input>() && node.type.dtype == DType::UInt8) {
            holdsIntegers[id] = true;
        } else if (int8Quantization(node)) {
            holdsIntegers[id] = true;
            const ValueId producer = node.input();
            if (uses[producer] == 1 && !graph[producer].isSource() &&
                takesIntegers(graph[producer])) {
                quantized[producer] = true;
            }
        } else if (node.has(OpTrait::View) && !node.is<Expand>() &&
                   node.type.dtype == DType::Float32 && takesIntegers(node)) {
            holdsIntegers[id] = quantized[id] = true;
        }
    }
    return quantized;
}

}  // namespace lowerdeck
