#include "compiler_core/quantize/parameters.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lowerdeck {
namespace {

/// Small enough to lose nothing, large enough that a product of two scales is a normal float.
constexpr float minScale = 1e-15F;

Tensor floatValues(const Node& constant, ConstantCache& cache) {
    const Tensor& stored = constant.as<Constant>()->value;
    if (!constant.type.quantization) return stored;
    const Quantization& quantization = *constant.type.quantization;
    return cache.derive(hashOf("dequantized", stored, quantization),
                        [&] { return dequantizeValues(stored, quantization); });
}

Node quantized(const Node& constant, DType dtype, Quantization quantization, ConstantCache& cache) {
    if (constant.type.dtype == dtype && constant.type.quantization == quantization)
        return {constant.op, {}, constant.type, {}, constant.key};
    const Tensor values = floatValues(constant, cache);
    Tensor stored = cache.derive(hashOf("quantized", values, dtype, quantization),
                                 [&] { return quantizeValues(values, dtype, quantization); });
    return {Constant{std::move(stored)},
            {},
            {dtype, values.shape(), DimOrder::Contiguous, std::move(quantization)},
            {},
            constant.key};
}

/// The scale that puts each channel's largest magnitude at the largest quantized value; NaN for a
/// channel that has none.
std::vector<float> minMaxScales(const Node& weights, WeightFormat format, ConstantCache& cache) {
    const std::int64_t channels = weights.type.shape[0];
    if (const auto& given = weights.type.quantization;
        given && given->zeroPoint == 0 && given->groupSize == 0 &&
        format.quantMax() == WeightFormat().quantMax()) {
        if (!given->axis) return std::vector(channels, given->scale());
        if (given->axis == 0) return given->scales;
    }
    const Tensor values = floatValues(weights, cache);
    const Tensor scales = cache.derive(hashOf("channel scales", values, format.quantMax()), [&] {
        const auto highest = static_cast<float>(format.quantMax());
        const std::size_t run = values.size() / channels;
        std::vector<float> result(channels);
        for (std::int64_t channel = 0; channel < channels; ++channel) {
            float maxAbs = 0;
            bool finite = true;
            for (const float value : values.elements<float>().subspan(channel * run, run)) {
                maxAbs = std::max(maxAbs, std::abs(value));
                finite &= std::isfinite(value);
            }
            result[channel] = finite ? maxAbs / highest : NAN;
        }
        return Tensor::of({channels}, std::move(result));
    });
    return {scales.elements<float>().begin(), scales.elements<float>().end()};
}

Result<QuantizedWeights> quantizeWithScales(const Node& weights, const Node& bias,
                                            std::vector<float> scales, float inputScale,
                                            WeightFormat format, ConstantCache& cache) {
    // Half of int32, which leaves the other half to the sum of products.
    constexpr auto maxBias = static_cast<float>(1 << 30);
    const Tensor biasValues = floatValues(bias, cache);
    const std::span<const float> biases = biasValues.elements<float>();
    Quantization forWeights{std::move(scales), 0, 0};
    for (std::size_t channel = 0; channel < biases.size(); ++channel) {
        float& scale = forWeights.scales[channel];
        if (!std::isfinite(scale) || !std::isfinite(biases[channel])) {
            return fail("its weights or bias are not finite in output channel {}", channel);
        }
        scale = std::max(
            {scale, std::abs(biases[channel]) / maxBias / inputScale, format.leastScale, minScale});
    }
    if (!format.perChannel)
        std::ranges::fill(forWeights.scales, std::ranges::max(forWeights.scales));
    Quantization forBias = forWeights;
    for (float& scale : forBias.scales) scale *= inputScale;
    Node stored = quantized(weights, format.storedType(), forWeights, cache);
    if (format.blockSize > 0) {
        const Tensor values = floatValues(weights, cache);
        stored.op =
            Constant{cache.derive(hashOf("blocks", values, forWeights, format.blockSize), [&] {
                return blocks::rounded(values, forWeights.scales, format.blockSize);
            })};
    }
    return QuantizedWeights{std::move(stored),
                            quantized(bias, DType::Int32, std::move(forBias), cache)};
}

}  // namespace

std::optional<QParams> qparamsOf(const TensorType& type) {
    if (!type.quantization) return {};
    return QParams{type.dtype, *type.quantization};
}

QParams chooseQParams(Interval range, IntegerFormat format) {
    const auto [lowest, highest] = integerRange(format.dtype);
    const double low = std::min(range.low, 0.0F);
    const double high = std::max(range.high, 0.0F);
    const bool symmetric = format.symmetric || format.dtype == DType::Int16;
    const auto steps = static_cast<double>(symmetric ? highest : highest - lowest);
    double span = symmetric ? std::max(-low, high) : high - low;
    // A tensor that was always zero says nothing about its scale; this one upsets no neighbour.
    if (span == 0) span = 1;
    const float scale = std::max(static_cast<float>(span / steps), minScale);
    const std::int64_t zeroPoint = symmetric ? 0 : lowest - std::lround(low / scale);
    return {format.dtype, {{scale}, static_cast<std::int32_t>(zeroPoint)}};
}

QParams fixedQParams(Interval range, DType dtype) {
    const auto [lowest, highest] = integerRange(dtype);
    const float scale = (range.high - range.low) / static_cast<float>(highest - lowest + 1);
    return {dtype, {{scale}, static_cast<std::int32_t>(lowest - std::lround(range.low / scale))}};
}

Node requantize(const Node& constant, const std::optional<QParams>& qparams, ConstantCache& cache) {
    if (qparams) return quantized(constant, qparams->dtype, qparams->parameters, cache);
    return {Constant{floatValues(constant, cache)}, {}, constant.type.logical(), {}, constant.key};
}

Result<QuantizedWeights> quantizeWeights(const Node& weights, const Node& bias, float inputScale,
                                         WeightFormat format, ConstantCache& cache) {
    return quantizeWithScales(weights, bias, minMaxScales(weights, format, cache), inputScale,
                              format, cache);
}

Result<Node> quantizeRows(const Node& weights, ConstantCache& cache) {
    Quantization rows{minMaxScales(weights, {}, cache), 0, 0};
    for (float& scale : rows.scales) {
        if (!std::isfinite(scale)) return fail("its weights are not finite");
        scale = std::max(scale, minScale);
    }
    return quantized(weights, DType::Int8, std::move(rows), cache);
}

float groupScaleNear(float scale) {
    const auto bits = std::bit_cast<std::uint32_t>(std::max(scale, minScale));
    return std::bit_cast<float>((bits + 0x8000U) & 0xffff0000U);
}

Tensor groupScales(const Tensor& weights, std::int64_t groupSize) {
    const WeightFormat format{.bits = 4, .groupSize = groupSize};
    const std::span<const float> all = weights.elements<float>();
    std::vector<float> scales(all.size() / groupSize);
    for (std::size_t group = 0; group < scales.size(); ++group) {
        Interval range{0, 0};
        bool finite = true;
        for (const float value : all.subspan(group * groupSize, groupSize)) {
            range = {std::min(range.low, value), std::max(range.high, value)};
            finite &= std::isfinite(value);
        }
        const float scale = std::max(range.low / static_cast<float>(format.quantMin()),
                                     range.high / static_cast<float>(format.quantMax()));
        scales[group] = finite ? groupScaleNear(scale) : NAN;
    }
    const Shape shape{std::ssize(scales)};
    return Tensor::of(shape, std::move(scales));
}

Result<Node> quantizeGroups(const Node& weights, std::int64_t groupSize, ConstantCache& cache) {
    if (const auto& given = weights.type.quantization; given && given->groupSize > 0) {
        Node kept{weights.op, {}, weights.type, {}, weights.key};
        for (float& scale : kept.type.quantization.value().scales) scale = groupScaleNear(scale);
        return kept;
    }
    const Tensor values = floatValues(weights, cache);
    const Tensor found = cache.derive(hashOf("group scales", values, groupSize),
                                      [&] { return groupScales(values, groupSize); });
    const std::span<const float> scales = found.elements<float>();
    if (!std::ranges::all_of(scales, [](float scale) { return std::isfinite(scale); }))
        return fail("its weights are not finite");
    return quantized(weights, DType::Int8, {{scales.begin(), scales.end()}, 0, 0, groupSize},
                     cache);
}

Quantization TunedLayer::quantization() const {
    const std::span<const float> all = scales.elements<float>();
    return {{all.begin(), all.end()}, 0, 0, groupSize};
}

const TunedLayer* findTunedLayer(const TunedLayers& layers, const Graph& graph, ValueId id,
                                 WeightFormat format) {
    const auto found = layers.find(graph[id].key);
    if (found == layers.end()) return nullptr;
    const TunedLayer& layer = found->second;
    const std::span<const float> scales = layer.scales.elements<float>();
    const bool oneScale = std::ranges::count(scales, scales[0]) == std::ssize(scales);
    const bool suits = layer.bits == format.bits && layer.groupSize == format.groupSize &&
                       (format.perChannel || oneScale) &&
                       layer.values.shape() == graph[graph[id].weights()].type.shape;
    return suits ? &layer : nullptr;
}

QuantizedWeights constantsOf(const TunedLayer& layer, Hash key) {
    const TensorType type{layer.values.dtype(), layer.values.shape(), DimOrder::Contiguous,
                          layer.quantization()};
    const Node weights{Constant{layer.values}, {}, type, {}, key};
    const Node bias{
        Constant{layer.bias}, {}, {DType::Float32, layer.bias.shape()}, {}, hashOf(key, "bias")};
    return {weights, bias};
}

Result<QuantizedWeights> quantizeWeights(const TunedLayer& layer, Hash key, float inputScale,
                                         WeightFormat format, ConstantCache& cache) {
    const auto [weights, bias] = constantsOf(layer, key);
    return quantizeWithScales(weights, bias, weights.type.quantization->scales, inputScale, format,
                              cache);
}

}  // namespace lowerdeck
