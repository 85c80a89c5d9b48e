#include "compiler_core/quantize/quantizer.h"

#include <algorithm>

#include "compiler_core/ir/graph_mapper.h"
#include "compiler_core/quantize/eligibility.h"
#include "compiler_core/quantize/parameters.h"

namespace lowerdeck {
namespace {

/// How a float value is stored: quantized with these parameters, or as float.
using Storage = std::optional<QParams>;

void setStorage(TensorType& type, const Storage& storage) {
    type.dtype = storage ? storage->dtype : DType::Float32;
    type.quantization = storage ? std::optional(storage->parameters) : std::nullopt;
}

/// The parameters with which the model itself quantizes at this node.
Storage modelQParams(const Node& node) {
    const std::optional<Quantization> parameters = int8Quantization(node);
    return parameters ? Storage(QParams{DType::Int8, *parameters}) : std::nullopt;
}

Storage boundaryQParams(const Node& node) {
    const auto* rounding = node.as<FakeQuantize>();
    return rounding != nullptr && rounding->atBoundary ? modelQParams(node) : std::nullopt;
}

Result<void> requireSupported(QuantScheme scheme) {
    if (isAmong(scheme, namedSchemes) || scheme == schemes::int4Table ||
        (scheme.isStatic() && scheme.quantizesWeights() &&
         scheme.granularity == Granularity::Channel))
        return {};
    return fail("{} is not supported", scheme);
}

class Quantizer {
public:
    Quantizer(const Graph& graph, std::span<const NodeScheme> nodes, const RangeSource& ranges,
              const TunedLayers& tuned, ConstantCache& constants)
        : graph_(graph),
          nodes_(nodes),
          ranges_(ranges),
          tuned_(tuned),
          constants_(constants),
          useCounts_(graph.useCounts()),
          clips_(ranges.clips()),
          constraints_(graph.size()),
          clampRanges_(graph.size()),
          inputFormats_(graph.size()),
          isReadWide_(graph.size()),
          mapper_(graph, typed_.graph),
          conversions_(graph.size()) {}

    Result<TypedGraph> run(IntegerIo integerIo) && {
        for (const ValueId output : graph_.outputs) isReadWide_[output] = true;
        for (const auto& update : graph_.updates) isReadWide_[update.value] = true;
        for (ValueId id = graph_.size(); id-- > 0;) LD_TRY(propagateConstraints(id));
        LD_TRY(mapper_.run([&](ValueId id) -> Result<ValueId> {
            if (graph_[id].is<Constant>()) return 0U;
            return convertNode(id, integerIo);
        }));
        ValueIds outputs;
        for (const ValueId output : graph_.outputs) {
            if (const Storage own =
                    boundaryQParams(graph_[lookThrough(graph_, output, OpTrait::Rearrangement)])) {
                outputs.push_back(valueAs(output, own));
                continue;
            }
            const bool integer =
                integerIo != IntegerIo::Off && graph_[output].type.logicalDType() == DType::Float32;
            const IntegerFormat format{storageOf(output).value_or(QParams{}).dtype};
            outputs.push_back(integer ? LD_TRY(asInteger(output, format)) : valueAs(output, {}));
        }
        Graph& graph = typed_.graph;
        graph.outputs = std::move(outputs);
        for (std::size_t i = 0; i < graph.updates.size(); ++i) {
            const ValueId value = valueAs(graph_.updates[i].value, {});
            graph.updates[i].value = value;
        }
        return std::move(typed_);
    }

private:
    [[nodiscard]] bool isStatic(ValueId id) const { return nodes_[id].scheme.isStatic(); }

    [[nodiscard]] IntegerFormat resultFormat(ValueId id) const {
        const bool narrows = nodes_[id].traits.mixesWidths && !isReadWide_[id];
        return {narrows ? DType::Int8 : nodes_[id].scheme.activations};
    }

    [[nodiscard]] IntegerFormat inputFormat(ValueId id) const {
        return {nodes_[id].scheme.activations, nodes_[id].traits.symmetricInputs};
    }

    /// Backwards, from a node to the inputs that only it reads. It may fix their parameters, which
    /// saves a requantize, and its clamp narrows their range.
    Result<void> propagateConstraints(ValueId id) {
        const Node& node = graph_[id];
        const Traits& traits = nodes_[id].traits;
        Storage constraint = modelQParams(node);
        if (boundaryQParams(node) && graph_[node.input()].is<Input>())
            integerInputs_[node.input()] = constraint;
        if (constraint) {
            constraints_[id] = constraint;
        } else if (isStatic(id) && traits.range == RangeRule::ImposeOnInputs) {
            constraint = LD_TRY(qparamsFor(id, resultFormat(id)));
        } else if (isStatic(id) && traits.range == RangeRule::KeepInput) {
            constraint = node.has(OpTrait::Rearrangement) ? constraints_[id] : Storage{};
            if (!clips_[node.input()]) clips_[node.input()] = clips_[id];
        }
        for (const ValueId input : node.inputs) {
            if (!isStatic(id) || inputFormat(id).dtype != DType::Int8) isReadWide_[input] = true;
            if (isStatic(id)) inputFormats_[input] = inputFormat(id);
            if (useCounts_[input] != 1 || int8Quantization(graph_[input])) continue;
            constraints_[input] = constraint;
            if (const auto* clamp = node.as<Clamp>()) clampRanges_[input] = clamp->clamp;
            if (isStatic(id) && traits.symmetricInputs && !graph_[input].is<Constant>())
                constraints_[input] = LD_TRY(qparamsFor(input, inputFormat(id)));
        }
        return {};
    }

    [[nodiscard]] Result<QParams> qparamsFor(ValueId id, IntegerFormat format) const {
        if (const Storage& constraint = constraints_[id]; constraint && constraint->has(format))
            return *constraint;
        if (const Storage own = qparamsOf(graph_[id].type);
            own && !own->parameters.axis && own->has(format))
            return *own;
        if (const std::optional<Interval>& clip = clips_[id]) return chooseQParams(*clip, format);
        return chooseQParams(LD_TRY(ranges_.rangeOf(id, format, clampRanges_[id])), format);
    }

    [[nodiscard]] Storage storageOf(ValueId id) const {
        return graph_[id].is<Constant>() ? Storage{} : qparamsOf(typed_.graph[mapper_[id]].type);
    }

    /// The value stored in the given way, converted at most once for all its users.
    ValueId valueAs(ValueId id, const Storage& storage) {
        const Node& source = graph_[id];
        if (!source.is<Constant>() && storageOf(id) == storage) return mapper_[id];
        for (const ValueId copy : conversions_[id]) {
            if (qparamsOf(typed_.graph[copy].type) == storage) return copy;
        }
        Node copy{Convert{}, {mapper_[id]}, source.type, {}, source.key};
        setStorage(copy.type, storage);
        if (source.is<Constant>()) copy = requantize(source, storage, constants_);
        return conversions_[id].emplace_back(typed_.append(std::move(copy)));
    }

    Result<ValueId> asInteger(ValueId id, IntegerFormat format) {
        if (const Storage stored = storageOf(id); stored && stored->has(format)) return mapper_[id];
        return valueAs(id, LD_TRY(qparamsFor(id, format)));
    }

    Result<ValueId> convertNode(ValueId id, IntegerIo integerIo) {
        Node node = graph_[id];
        if (const Storage qparams = modelQParams(node)) {
            const ValueId stored = valueAs(node.input(), qparams);
            Node& holder = typed_.graph.nodes[stored];
            if (!holder.isSource()) holder.origins = merged(holder.origins, node.origins);
            return stored;
        }
        if (const auto given = integerInputs_.find(id); given != integerInputs_.end()) {
            setStorage(node.type, given->second);
        } else if (node.is<Input>() && integerIo != IntegerIo::Off &&
                   node.type.dtype == DType::Float32) {
            const bool narrows =
                integerIo == IntegerIo::Int8Inputs && inputFormats_[id].dtype != DType::Int8;
            setStorage(node.type, LD_TRY(qparamsFor(id, narrows ? IntegerFormat{DType::Int8}
                                                                : inputFormats_[id])));
        } else if (runsOnIntegers(id)) {
            LD_TRY(quantizeNode(id, node));
        } else if (const QuantScheme scheme = nodes_[id].scheme;
                   scheme.quantizesWeights() && !scheme.isStatic() &&
                   (node.hasWeights() || isEmbedding(graph_, node))) {
            const std::string name = displayName(graph_, node);
            LD_TRY_IN(fail("'{}' cannot be quantized", name).at(name),
                      quantizeWeightsAlone(id, node));
        } else {
            for (ValueId& input : node.inputs) input = valueAs(input, {});
        }
        return typed_.append(std::move(node), id);
    }

    /// For a layer or an embedding that reads and writes floats.
    Result<void> quantizeWeightsAlone(ValueId id, Node& node) {
        const Node& source = graph_[id];
        const std::size_t weights = node.hasWeights() ? operands::weights : operands::input;
        const Node& stored = graph_[source.inputs[weights]];
        const WeightFormat format = WeightFormat::of(nodes_[id].scheme, /*perChannel=*/true);
        const TunedLayer* tuned =
            node.hasWeights() ? findTunedLayer(tuned_, graph_, id, format) : nullptr;
        if (tuned != nullptr) {
            QuantizedWeights layer = constantsOf(*tuned, stored.key);
            node.inputs = {valueAs(source.input(), {}), typed_.append(std::move(layer.weights)),
                           typed_.append(std::move(layer.bias))};
        } else {
            const Node rounded =
                LD_TRY(format.groupSize > 0 ? quantizeGroups(stored, format.groupSize, constants_)
                                            : quantizeRows(stored, constants_));
            for (std::size_t i = 0; i < node.inputs.size(); ++i)
                node.inputs[i] =
                    i == weights ? typed_.append(rounded) : valueAs(source.inputs[i], {});
        }
        const Node& input = typed_.graph[node.input()];
        if (nodes_[id].scheme.dynamic && !input.is<DynamicQuantize>())
            node.inputs[operands::input] =
                typed_.append({DynamicQuantize{}, {node.input()}, input.type, {}, input.key});
        return {};
    }

    [[nodiscard]] bool runsOnIntegers(ValueId id) const {
        if (!isStatic(id)) return false;
        // Rounding a float only to move it would lose accuracy and gain nothing.
        const Traits& traits = nodes_[id].traits;
        return traits.range != RangeRule::KeepInput || storageOf(graph_[id].input()) ||
               std::ranges::none_of(traits.precisions, &QuantScheme::isFloat);
    }

    Result<void> quantizeNode(ValueId id, Node& node) {
        const Traits& traits = nodes_[id].traits;
        const IntegerFormat format = resultFormat(id);
        const std::span<const ValueId> activations = graph_[id].activations();
        const auto isFloat = [&](ValueId value) {
            return graph_[value].type.logicalDType() == DType::Float32;
        };
        if (traits.range == RangeRule::ImposeOnInputs) {
            setStorage(node.type, LD_TRY(qparamsFor(id, format)));
            for (ValueId& input : node.inputs)
                input = valueAs(input, isFloat(input) ? qparamsOf(node.type) : Storage{});
            return {};
        }
        for (std::size_t i = 0; i < activations.size(); ++i) {
            const Storage stored = storageOf(activations[i]);
            if (!isFloat(activations[i])) {
                node.inputs[i] = valueAs(activations[i], {});
            } else if (traits.quantizesTable) {
                node.inputs[i] =
                    typed_.append(LD_TRY(quantizeRows(graph_[activations[i]], constants_)));
            } else if (traits.mixesWidths && stored && stored->dtype == DType::Int8) {
                node.inputs[i] = mapper_[activations[i]];
            } else {
                node.inputs[i] = LD_TRY(asInteger(activations[i], inputFormat(id)));
            }
        }
        if (!isFloat(id)) return {};
        const QParams input = qparamsOf(typed_.graph[node.input()].type).value_or(QParams{});
        if (traits.fixedRange) {
            setStorage(node.type, fixedQParams(*traits.fixedRange, format.dtype));
        } else {
            setStorage(node.type, traits.range == RangeRule::KeepInput
                                      ? input
                                      : LD_TRY(qparamsFor(id, format)));
        }
        return node.hasWeights() ? quantizeLayer(id, node, input.parameters.scale())
                                 : Result<void>();
    }

    Result<void> quantizeLayer(ValueId id, Node& node, float inputScale) {
        WeightFormat format = WeightFormat::of(nodes_[id].scheme, nodes_[id].traits.perChannel);
        // The HTP garbles a 16-bit channel whose multiplier is under 2^-24. This is too fine to
        // show.
        if (node.type.dtype == DType::Int16)
            format.leastScale = 0x1p-22F * node.type.quantization.value().scale() / inputScale;
        const Node& weights = graph_[graph_[id].weights()];
        const Node& bias = graph_[graph_[id].bias()];
        const TunedLayer* tuned = findTunedLayer(tuned_, graph_, id, format);
        Result<QuantizedWeights> layer =
            tuned != nullptr ? quantizeWeights(*tuned, weights.key, inputScale, format, constants_)
                             : quantizeWeights(weights, bias, inputScale, format, constants_);
        if (!layer) {
            const std::string name = displayName(graph_, node);
            return fail("'{}' cannot be quantized", name).at(name).because(layer.error());
        }
        node.inputs[operands::weights] = typed_.append(std::move(layer->weights));
        node.inputs[operands::bias] = typed_.append(std::move(layer->bias));
        return {};
    }

    const Graph& graph_;
    std::span<const NodeScheme> nodes_;
    const RangeSource& ranges_;
    const TunedLayers& tuned_;
    ConstantCache& constants_;
    std::vector<std::uint32_t> useCounts_;
    std::vector<std::optional<Interval>> clips_;
    std::vector<Storage> constraints_;  // the parameters that a value's only user asks for
    std::vector<Interval> clampRanges_;
    std::vector<IntegerFormat> inputFormats_;  // by the first user that runs on integers
    std::vector<bool> isReadWide_;             // some user takes more than 8 bits of it
    std::map<ValueId, Storage> integerInputs_;
    TypedGraph typed_;
    GraphMapper mapper_;  // constants have none: each user asks for the form that it needs
    std::vector<ValueIds> conversions_;
};

}  // namespace

Result<TypedGraph> quantize(const Graph& graph, std::span<const NodeScheme> nodes,
                            const RangeSource& ranges, const TunedLayers& tuned,
                            IntegerIo integerIo, ConstantCache& constants) {
    for (const NodeScheme& node : nodes) LD_TRY(requireSupported(node.scheme));
    return Quantizer(graph, nodes, ranges, tuned, constants).run(integerIo);
}

}  // namespace lowerdeck
