#include "compiler_core/pipeline/quantizer.h"

#include <algorithm>

#include "compiler_core/ir/graph_mapper.h"
#include "compiler_core/quantize/eligibility.h"
#include "compiler_core/quantize/parameters.h"

namespace lowerdeck {
namespace {

/// How a float value is stored: on this grid, or as it is.
using Storage = std::optional<QParams>;

void store(TensorType& type, const Storage& storage) {
    type.dtype = storage ? storage->dtype : DType::Float32;
    type.quantization = storage ? std::optional(storage->parameters) : std::nullopt;
}

/// The grid that the model itself rounds to at this node.
Storage modelsGrid(const Node& node) {
    const std::optional<Quantization> parameters = int8Quantization(node);
    return parameters ? Storage(QParams{DType::Int8, *parameters}) : std::nullopt;
}

class Quantizer {
public:
    Quantizer(const Graph& graph, std::span<const Choice> choices, const RangeSource& ranges,
              const Tuning* tuning, ConstantCache& constants)
        : graph_(graph),
          choices_(choices),
          ranges_(ranges),
          tuning_(tuning),
          constants_(constants),
          uses_(graph.useCounts()),
          clips_(ranges.clips()),
          imposed_(graph.size()),
          useful_(graph.size()),
          readAs_(graph.size()),
          mapped_(graph, staged_.graph),
          copies_(graph.size()) {}

    Result<TypedGraph> run(bool integerIo) && {
        for (ValueId id = graph_.size(); id-- > 0;) LD_TRY(propagateConstraints(id));
        LD_TRY(mapped_.run([&](ValueId id) -> Result<ValueId> {
            if (graph_[id].is<Constant>()) return 0U;
            return convertNode(id, integerIo);
        }));
        ValueIds outputs;
        for (const ValueId output : graph_.outputs) {
            const bool integer = integerIo && graph_[output].type.logicalDType() == DType::Float32;
            const IntegerFormat format{storageOf(output).value_or(QParams{}).dtype};
            outputs.push_back(integer ? LD_TRY(asInteger(output, format)) : valueAs(output, {}));
        }
        Graph& graph = staged_.graph;
        graph.outputs = std::move(outputs);
        for (std::size_t i = 0; i < graph.updates.size(); ++i) {
            const ValueId value = valueAs(graph_.updates[i].value, {});
            graph.updates[i].value = value;
        }
        return std::move(staged_);
    }

private:
    [[nodiscard]] bool wantsIntegers(ValueId id) const {
        return choices_[id].placement.precision != schemes::fp32;
    }

    [[nodiscard]] IntegerFormat resultFormat(ValueId id) const {
        return {choices_[id].placement.precision.activations};
    }

    [[nodiscard]] IntegerFormat inputFormat(ValueId id) const {
        return {resultFormat(id).dtype, choices_[id].traits.symmetricInputs};
    }

    /// A sole reader decides what is worth storing: it may dictate parameters, or cut the range.
    Result<void> propagateConstraints(ValueId id) {
        const Node& node = graph_[id];
        const Traits& traits = choices_[id].traits;
        Storage wish = modelsGrid(node);
        if (wish) {
            imposed_[id] = wish;
        } else if (wantsIntegers(id) && traits.range == RangeRule::ImposeOnInputs) {
            wish = LD_TRY(gridFor(id, resultFormat(id)));
        } else if (wantsIntegers(id) && traits.range == RangeRule::KeepInput) {
            wish = node.is<Reshape, Permute>() ? imposed_[id] : Storage{};
            if (!clips_[node.inputs[0]]) clips_[node.inputs[0]] = clips_[id];
        }
        for (const ValueId input : node.inputs) {
            if (wantsIntegers(id)) readAs_[input] = inputFormat(id);
            if (uses_[input] != 1 || int8Quantization(graph_[input])) continue;
            imposed_[input] = wish;
            if (const auto* clamp = node.as<Clamp>()) useful_[input] = clamp->clamp;
            if (wantsIntegers(id) && traits.symmetricInputs && !graph_[input].is<Constant>())
                imposed_[input] = LD_TRY(gridFor(input, inputFormat(id)));
        }
        return {};
    }

    [[nodiscard]] Result<QParams> gridFor(ValueId id, IntegerFormat format) const {
        if (const Storage& imposed = imposed_[id]; imposed && imposed->has(format)) return *imposed;
        if (const Storage own = qparamsOf(graph_[id].type);
            own && !own->parameters.axis && own->has(format))
            return *own;
        if (const std::optional<Interval>& clip = clips_[id]) return chooseQParams(*clip, format);
        return chooseQParams(LD_TRY(ranges_.rangeOf(id, format, useful_[id])), format);
    }

    [[nodiscard]] Storage storageOf(ValueId id) const {
        return graph_[id].is<Constant>() ? Storage{} : qparamsOf(staged_.graph[mapped_[id]].type);
    }

    /// The value stored in the given way, converted at most once for all its readers.
    ValueId valueAs(ValueId id, const Storage& storage) {
        const Node& source = graph_[id];
        if (!source.is<Constant>() && storageOf(id) == storage) return mapped_[id];
        for (const ValueId copy : copies_[id]) {
            if (qparamsOf(staged_.graph[copy].type) == storage) return copy;
        }
        Node copy{Convert{}, {mapped_[id]}, source.type, {}, source.key};
        store(copy.type, storage);
        if (source.is<Constant>()) copy = requantize(source, storage, constants_);
        return copies_[id].emplace_back(staged_.append(std::move(copy)));
    }

    Result<ValueId> asInteger(ValueId id, IntegerFormat format) {
        if (const Storage stored = storageOf(id); stored && stored->has(format)) return mapped_[id];
        return valueAs(id, LD_TRY(gridFor(id, format)));
    }

    Result<ValueId> convertNode(ValueId id, bool integerIo) {
        Node node = graph_[id];
        if (const Storage grid = modelsGrid(node)) {
            const ValueId stored = valueAs(node.inputs[0], grid);
            Node& holder = staged_.graph.nodes[stored];
            if (!holder.isSource()) holder.origins = merged(holder.origins, node.origins);
            return stored;
        }
        if (node.is<Input>() && integerIo && node.type.dtype == DType::Float32) {
            store(node.type, LD_TRY(gridFor(id, readAs_[id])));
        } else if (runsOnIntegers(id)) {
            LD_TRY(makeInteger(id, node));
        } else {
            for (ValueId& input : node.inputs) input = valueAs(input, {});
        }
        return staged_.append(std::move(node), id);
    }

    [[nodiscard]] bool runsOnIntegers(ValueId id) const {
        if (!wantsIntegers(id)) return false;
        // Rounding a float only to move it would lose accuracy and gain nothing.
        const Traits& traits = choices_[id].traits;
        return traits.range != RangeRule::KeepInput || storageOf(graph_[id].inputs[0]) ||
               std::ranges::count(traits.precisions, schemes::fp32) == 0;
    }

    Result<void> makeInteger(ValueId id, Node& node) {
        const Traits& traits = choices_[id].traits;
        const IntegerFormat format = resultFormat(id);
        const ValueIds sources = node.inputs;
        if (traits.range == RangeRule::ImposeOnInputs) {
            store(node.type, LD_TRY(gridFor(id, format)));
            for (ValueId& input : node.inputs) input = valueAs(input, qparamsOf(node.type));
            return {};
        }
        const std::size_t activations = node.hasWeights() ? 1 : sources.size();
        for (std::size_t i = 0; i < activations; ++i)
            node.inputs[i] = LD_TRY(asInteger(sources[i], inputFormat(id)));
        const QParams input = qparamsOf(staged_.graph[node.inputs[0]].type).value();
        if (traits.fixedRange) {
            store(node.type, fixedQParams(*traits.fixedRange, format.dtype));
        } else {
            store(node.type,
                  traits.range == RangeRule::KeepInput ? input : LD_TRY(gridFor(id, format)));
        }
        if (!node.hasWeights()) return {};

        const WeightFormat weights{choices_[id].placement.precision.weightBits, traits.perChannel};
        const TunedLayer* tuned =
            tuning_ != nullptr ? findTunedLayer(tuning_->layers, graph_, id, weights) : nullptr;
        const float inputScale = input.parameters.scale();
        Result<QuantizedWeights> layer =
            tuned != nullptr
                ? quantizeWeights(*tuned, graph_[sources[1]].key, inputScale, constants_)
                : quantizeWeights(graph_[sources[1]], graph_[sources[2]], inputScale, weights,
                                  constants_);
        if (!layer) {
            const std::string name = displayName(graph_, node);
            return fail("'{}' cannot be quantized", name).at(name).because(layer.error());
        }
        node.inputs[1] = staged_.append(std::move(layer->weights));
        node.inputs[2] = staged_.append(std::move(layer->bias));
        return {};
    }

    const Graph& graph_;
    std::span<const Choice> choices_;
    const RangeSource& ranges_;
    const Tuning* tuning_;
    ConstantCache& constants_;
    std::vector<std::uint32_t> uses_;
    std::vector<std::optional<Interval>> clips_;
    std::vector<Storage> imposed_;
    std::vector<Interval> useful_;
    std::vector<IntegerFormat> readAs_;  // by the first reader that runs on integers
    TypedGraph staged_;
    GraphMapper mapped_;  // constants have none: each reader asks for the form that it needs
    std::vector<ValueIds> copies_;
};

}  // namespace

Result<TypedGraph> quantize(const Graph& graph, std::span<const Choice> choices,
                            const RangeSource& ranges, const Tuning* tuning, bool integerIo,
                            ConstantCache& constants) {
    return Quantizer(graph, choices, ranges, tuning, constants).run(integerIo);
}

}  // namespace lowerdeck
