#include "compiler_core/pipeline/placer.h"

#include <algorithm>

#include "compiler_core/ir/kv_cache.h"
#include "compiler_core/quantize/eligibility.h"
#include "compiler_core/quantize/poles.h"

namespace lowerdeck {
namespace {

/// An ATen call goes by its operator.
std::string_view kindOf(const Node& node) {
    const auto* call = node.as<Aten>();
    return call != nullptr ? std::string_view(call->op) : nameOf(node.op);
}

Error lacksPrecision(const Backend& backend, const Traits& traits, const Node& node,
                     QuantScheme wanted) {
    if (traits.precisions == std::vector{schemes::fp32})
        return fail("{} runs {} only in float", backend.title(), kindOf(node));
    return fail("{} does not run {} in {}", backend.title(), kindOf(node), wanted);
}

/// Why a back end with no float refuses the node.
Error needsIntegers(const Placement& placement, const Node& node, QuantScheme wanted) {
    const std::string_view title = placement.backend->title();
    if (!placement.floatReason)
        return fail("{} does not run {} in float; quantize it", title, kindOf(node));
    if (!wanted.isFloat()) return *placement.floatReason;
    return fail("{} does not run {} in float", title, kindOf(node)).because(*placement.floatReason);
}

/// What calibration says against running a node in fp16, if anything. Under a mask, all very low
/// scores are alike.
Result<std::optional<Error>> fp16Overflow(const Graph& graph, ValueId id,
                                          const Statistics& statistics, bool isMask) {
    constexpr float largest = 65504.0F / 2;  // other samples go further than those that were seen
    ValueIds values = graph[id].inputs;
    values.push_back(id);
    for (const ValueId value : values) {
        if (graph[value].is<Constant>() || graph[value].type.dtype != DType::Float32) continue;
        Interval range = LD_TRY(observedRange(graph, value, statistics));
        if (isMask) range = {0, statistics.find(graph[value].key)->range().high};
        if (std::max(-range.low, range.high) > largest)
            return std::optional(
                fail("its values reach from {} to {}, too far for fp16", range.low, range.high));
    }
    return std::optional<Error>();
}

Error cannotRun(const Node& node, Error reason) {
    if (node.origins.empty()) return fail("{} cannot run", kindOf(node)).because(std::move(reason));
    const Origin& origin = *node.origins.front();
    return fail("{} cannot run", origin).at(origin.name).because(std::move(reason));
}

/// For a layer whose input the model itself quantizes at run time.
QuantScheme ownDynamicScheme(const Node& weights, const Target& target) {
    const std::int64_t group = weights.type.quantization ? weights.type.quantization->groupSize : 0;
    const bool keepsGroups = group > 0 && group % schemes::dynamicInt4.groupSize == 0 &&
                             isAmong(schemes::dynamicInt4, target.precisions);
    return keepsGroups ? schemes::dynamicInt4 : schemes::dynamicInt8;
}

/// The recipe's own precision gives an embedding 8 bits, as 4 cost it much accuracy.
bool ruleAsksForFourBits(const Recipe& recipe, const Node& node) {
    return settingsFor({.rules = recipe.rules}, node.origins).precision == schemes::dynamicInt4;
}

/// Whether its weights are a matrix whose rows the blocks fill.
bool takesBlocks(const Graph& graph, const Node& node) {
    const auto* convolution = node.as<Conv2d>();
    if (!node.is<Linear>() && (convolution == nullptr || convolution->groups != 1)) return false;
    const Shape& shape = graph[node.weights()].type.shape;
    return elementCount(shape) == shape[0] * shape[1] &&
           shape[1] % schemes::a16w4Blocks.groupSize == 0;
}

/// For each node, whether it depends on state that only other methods write.
std::vector<bool> readsForeignState(const Graph& graph) {
    std::vector<bool> reads(graph.size());
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        reads[id] = node.is<State>()
                        ? !isKvCache(node) && !isAmong(id, graph.updates, &StateUpdate::state)
                        : std::ranges::any_of(node.inputs,
                                              [&](ValueId input) -> bool { return reads[input]; });
    }
    return reads;
}

}  // namespace

std::vector<Refusal> requestedRefusals(const Target& target, NodeSettings settings) {
    if (settings.delegate || !target.hasAccelerator()) return {};
    const Backend* first = target.accelerator();
    return {{first, fail("the recipe keeps it off {}", first->title()), true}};
}

Result<Placer> Placer::create(const Graph& graph, const Target& target, const Recipe& recipe,
                              const Statistics& statistics, ConstantCache& constants) {
    Placer placer(graph, target, recipe);
    placer.choices_.resize(graph.size());
    placer.wanted_.resize(graph.size());
    const std::vector<Amplification> amplification =
        errorAmplifications(graph, placer.lacksFloat() ? judgePoles(graph, statistics, constants)
                                                       : std::vector<Amplification>());
    const std::vector<bool> prequantized = quantizedByModel(graph);
    const std::vector<bool> uncalibrated = readsForeignState(graph);
    // What the model quantized itself is int8 unless a rule says otherwise, and rules that
    // match the FakeQuantize after it apply to it.
    Recipe alreadyInt8 = recipe;
    alreadyInt8.precision = schemes::a8w8;
    std::vector<Origins> rounding(graph.size());
    for (const Node& node : graph.nodes) {
        if (node.is<FakeQuantize>()) rounding[node.input()] = node.origins;
    }
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        if (node.isSource()) continue;
        const bool isDynamic = node.hasWeights() && graph[node.input()].is<DynamicQuantize>();
        const Recipe& rules = prequantized[id] || isDynamic ? alreadyInt8 : recipe;
        const NodeSettings settings = settingsFor(rules, merged(rounding[id], node.origins));
        Placement& placement = placer.choices_[id].placement;
        if (prequantized[id] && !settings.precision.isFloat()) {
            placer.wanted_[id] = schemes::a8w8;
        } else if (uncalibrated[id] && settings.precision.isStatic()) {
            placement.floatReason = fail(
                "it depends on state that another method writes, which calibration does not see");
        } else if (isEmbedding(graph, node) && ruleAsksForFourBits(recipe, node)) {
            placer.wanted_[id] = schemes::int4Table;
        } else if (!settings.precision.isFloat() && placer.mayQuantize(node, settings.precision)) {
            LD_TRY(placer.want(
                id,
                isDynamic ? ownDynamicScheme(graph[node.weights()], target) : settings.precision,
                amplification[id], statistics));
        } else if (settings.precision != rules.precision) {
            placement.floatReason = fail("the recipe keeps it in float");
        }
        placement.refusals = requestedRefusals(target, settings);
        LD_TRY(placer.choose(id));
        const bool inHalf =
            target.floatIsHalf && placement.refusals.empty() && placement.precision.isFloat();
        if (!inHalf || statistics.samples == 0) continue;
        const bool isMask = settings.precision.isFloat() &&
                            (node.is<Softmax>() || amplification[id] == Amplification::Exponent);
        if (std::optional<Error> reason = LD_TRY(fp16Overflow(graph, id, statistics, isMask)))
            LD_TRY(placer.demote(id, *std::move(reason)));
    }
    return placer;
}

bool Placer::lacksFloat() const {
    return target_->fusions.functions != Fusions::Functions::None && !target_->floatIsHalf;
}

bool Placer::mayQuantize(const Node& node, QuantScheme scheme) const {
    if (node.type.dtype == DType::Float32) return true;
    // Such as a comparison, which yields no floats.
    return node.is<Aten>() && !node.inputs.empty() &&
           (*graph_)[node.input()].type.dtype == DType::Float32 &&
           isAmong(scheme, target_->accelerator()->traits(*graph_, node, *recipe_).precisions);
}

Result<void> Placer::want(ValueId id, QuantScheme scheme, Amplification amplification,
                          const Statistics& statistics) {
    const Node& node = (*graph_)[id];
    if (scheme == schemes::a16w4Blocks && !takesBlocks(*graph_, node)) scheme = schemes::a16w8;
    // An embedding's scheme depends on its back end.
    const auto withoutRanges = schemeWithoutRanges(*graph_, node, scheme);
    if (withoutRanges &&
        !(scheme.isStatic() &&
          target_->accelerator()->traits(*graph_, node, *recipe_).quantizesTable)) {
        wanted_[id] = *withoutRanges;
        return {};
    }
    // Where float would take the node off the chip, 16 bits are tried first.
    const bool mayWiden = lacksFloat() && isAmong(schemes::a16w8, target_->precisions) &&
                          (!node.hasWeights() || scheme.activations == DType::Int16);
    std::optional<Error>& obstacle = choices_[id].placement.floatReason;
    obstacle = LD_TRY(obstacleToQuantizing(*graph_, id, amplification, statistics, DType::Int8));
    if (obstacle && mayWiden) {
        obstacle =
            LD_TRY(obstacleToQuantizing(*graph_, id, amplification, statistics, DType::Int16));
        if (scheme.activations != DType::Int16) scheme = schemes::a16w8;
    }
    if (!obstacle) wanted_[id] = scheme;
    return {};
}

Result<void> Placer::choose(ValueId id) {
    const Node& node = (*graph_)[id];
    Choice& choice = choices_[id];
    Placement& placement = choice.placement;
    while (placement.refusals.size() < target_->backends.size()) {
        const Backend* backend = target_->backends[placement.refusals.size()];
        placement.backend = backend;
        choice.traits = backend->traits(*graph_, node, *recipe_);
        QuantScheme wanted = wanted_[id];
        if (isEmbedding(*graph_, node) && !choice.traits.quantizesTable)
            wanted = schemeWithoutRanges(*graph_, node, wanted).value();
        placement.precision = isAmong(wanted, choice.traits.precisions) ? wanted : schemes::fp32;
        if (wanted.dynamic && placement.precision != wanted &&
            isAmong(schemes::int8Weights, choice.traits.precisions)) {
            placement.precision = schemes::int8Weights;
            placement.floatReason.reset();
            return {};
        }
        if (!wanted.isFloat()) placement.floatReason.reset();
        if (placement.precision != wanted)
            placement.floatReason = lacksPrecision(*backend, choice.traits, node, wanted);
        if (isAmong(placement.precision, choice.traits.precisions)) return {};
        placement.refusals.push_back({backend, needsIntegers(placement, node, wanted)});
    }
    return cannotRun(node, placement.refusals.back().reason);
}

Result<void> Placer::demote(ValueId id, Error reason) {
    Placement& placement = choices_[id].placement;
    const Origins& origins = (*graph_)[id].origins;
    if (!origins.empty()) reason.origin = origins.front()->name;
    if (!placement.precision.isFloat() && isAmong(schemes::fp32, choices_[id].traits.precisions)) {
        placement.precision = schemes::fp32;
        placement.floatReason = std::move(reason);
        return {};
    }
    placement.refusals.push_back({placement.backend, std::move(reason)});
    return choose(id);
}

}  // namespace lowerdeck
