#pragma once

#include <map>

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/ir/graph.h"
#include "compiler_core/ir/scheme.h"
#include "compiler_core/quantize/weight_blocks.h"

namespace lowerdeck {

/// What a back end asks of an activation's integers.
struct IntegerFormat {
    DType dtype = DType::Int8;
    bool symmetric = false;  // the zero point must be 0
};

/// An activation's integer type, scale and zero point.
struct QParams {
    DType dtype = DType::Int8;
    Quantization parameters;

    [[nodiscard]] bool has(IntegerFormat format) const {
        return dtype == format.dtype && (!format.symmetric || parameters.zeroPoint == 0);
    }
    bool operator==(const QParams&) const = default;
};

/// None for a tensor that is not quantized.
std::optional<QParams> qparamsOf(const TensorType& type);

/// Spans the range and holds zero exactly. 16 bits are always symmetric, which every target takes.
QParams chooseQParams(Interval range, IntegerFormat format);
/// For a range that an operator dictates. Its upper end is excluded.
QParams fixedQParams(Interval range, DType dtype);

/// A constant node that holds the same values with these parameters, or in float with none.
Node requantize(const Node& constant, const std::optional<QParams>& qparams, ConstantCache& cache);

struct WeightFormat {
    int bits = 8;  // 4 bits are stored a value a byte
    bool perChannel = true;
    float leastScale = 0;
    std::int64_t groupSize = 0;  // of the weights in a row that share a scale; 0 for all
    std::int64_t blockSize = 0;  // see weight_blocks.h; the bytes then hold the products

    static WeightFormat of(QuantScheme scheme, bool perChannel) {
        if (scheme.isStatic() && scheme.groupSize > 0) return {.blockSize = scheme.groupSize};
        return {.bits = scheme.weightBits, .perChannel = perChannel, .groupSize = scheme.groupSize};
    }

    /// Only groups use the one level that has no positive twin.
    [[nodiscard]] int quantMin() const { return -quantMax() - (groupSize > 0 ? 1 : 0); }
    /// The HTP splits a 16-bit weight into two signed bytes, and clips what they cannot hold.
    [[nodiscard]] int quantMax() const {
        if (blockSize > 0) return blocks::largestLevel * blocks::largestMultiple;
        return bits == 16 ? 0x7f7f : (1 << (bits - 1)) - 1;
    }
    [[nodiscard]] DType storedType() const { return bits > 8 ? DType::Int16 : DType::Int8; }
};

struct QuantizedWeights {
    Node weights;  // symmetric, with a scale for each output channel even if all are equal
    Node bias;     // int32, at the input's scale times the weights'
};

/// Weights that the model quantized keep their scales. Any scale is widened until its bias fits.
Result<QuantizedWeights> quantizeWeights(const Node& weights, const Node& bias, float inputScale,
                                         WeightFormat format, ConstantCache& cache);

/// With a scale for each row, for a node that computes in float. Fails if one is not finite.
Result<Node> quantizeRows(const Node& weights, ConstantCache& cache);

/// A matrix in 4 bits, with a scale for each group. Groups that the model quantized stay as they
/// are.
Result<Node> quantizeGroups(const Node& weights, std::int64_t groupSize, ConstantCache& cache);
/// The nearest scale that a group can have: XNNPACK keeps them as positive bfloat16.
float groupScaleNear(float scale);
/// For each group of a float matrix, the scale that just holds it; NaN if it is not finite.
Tensor groupScales(const Tensor& weights, std::int64_t groupSize);

/// What refinement or training made of a layer.
struct TunedLayer {
    int bits = 8;
    Tensor values;  // int8 or int16, in the shape of the weights
    Tensor scales;  // float, for each output channel or group
    Tensor bias;    // float
    std::int64_t groupSize = 0;

    [[nodiscard]] Quantization quantization() const;
};

/// By Node::key.
using TunedLayers = std::map<Hash, TunedLayer>;

/// Null unless the layer has tuned weights that suit the format.
const TunedLayer* findTunedLayer(const TunedLayers& layers, const Graph& graph, ValueId id,
                                 WeightFormat format);

/// The layer's own integers and its float bias, as constants. They get the key.
QuantizedWeights constantsOf(const TunedLayer& layer, Hash key);

/// Keeps the quantized values, unless a scale has to widen for its bias. The nodes get the key.
Result<QuantizedWeights> quantizeWeights(const TunedLayer& layer, Hash key, float inputScale,
                                         WeightFormat format, ConstantCache& cache);

}  // namespace lowerdeck
