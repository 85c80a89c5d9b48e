#include "compiler_core/tune/overlay/tuning.h"

#include <algorithm>

#include "compiler_core/ir/graph_mapper.h"
#include "compiler_core/tune/overlay/replacements.h"

namespace lowerdeck {
namespace {

/// `tensor` is [out], [out, in] or [out, in / groups, height, width].
Tensor scaledChannels(const Tensor& tensor, const Rescaling& factors, std::int64_t groups) {
    const std::span<const float> from = tensor.elements<float>();
    std::vector<float> values(from.begin(), from.end());
    const Shape& shape = tensor.shape();
    const std::int64_t inputs = shape.size() > 1 ? shape[1] : 1;
    const std::int64_t taps = std::ssize(values) / shape[0] / inputs;
    const bool reads = shape.size() > 1 && !factors.input.empty();
    float* next = values.data();
    for (std::int64_t out = 0; out < shape[0]; ++out) {
        const float growth = factors.output.empty() ? 1 : factors.output[out];
        const std::int64_t first = out / (shape[0] / groups) * inputs;
        for (std::int64_t in = 0; in < inputs; ++in) {
            const float factor = reads ? growth / factors.input[first + in] : growth;
            for (std::int64_t tap = 0; tap < taps; ++tap) *next++ *= factor;
        }
    }
    return Tensor::of(shape, std::move(values));
}

bool fits(const Graph& graph, const Node& node, const Rescaling& factors) {
    if (!node.has(OpTrait::Affine)) return false;
    for (const std::size_t index : {operands::weights, operands::bias}) {
        const Tensor* tensor = graph.constant(node.inputs[index]);
        if (tensor == nullptr || tensor->dtype() != DType::Float32 || tensor->size() == 0)
            return false;
    }
    const Shape& shape = graph[node.weights()].type.shape;
    const std::int64_t inputs = node.hasWeights() ? shape[1] * groupCount(node.op) : 0;
    return (factors.output.empty() || std::ssize(factors.output) == shape[0]) &&
           (factors.input.empty() || std::ssize(factors.input) == inputs);
}

/// The gate is a depthwise convolution, whose weights have a scale each and so are exact.
Result<ValueId> addGatedProduct(Graph& graph, const Node& node, std::vector<float> factors) {
    const auto channels = std::ssize(factors);
    if (channels != node.type.shape[1]) return fail("its channels differ");
    const bool isHard = node.as<Unary>()->kind == Unary::Kind::Hardswish;
    for (float& factor : factors) factor = 1 / (isHard ? 6 * factor : factor);
    const ValueId weights = graph.addConstant(Tensor::of({channels, 1, 1, 1}, std::move(factors)));
    const ValueId bias =
        graph.addConstant(Tensor::of({channels}, std::vector(channels, isHard ? 0.5F : 0.0F)));
    const Conv2d unscale{.groups = channels, .clamp = isHard ? Interval{0, 1} : Interval{}};
    ValueId gate = LD_TRY(graph.infer(unscale, {node.input(), weights, bias}, node.origins));
    if (!isHard) gate = LD_TRY(graph.infer(Unary{Unary::Kind::Sigmoid}, {gate}, node.origins));
    return graph.append(
        {Binary{Binary::Kind::Mul}, {node.input(), gate}, node.type, node.origins, node.key});
}

Error doesNotFit() {
    return fail("the recipe's tuned weights were made for another model or shape; discard them");
}

}  // namespace

std::string_view toString(TrainingLoss loss) {
    return loss == TrainingLoss::Labels ? "labels" : "distillation";
}

Hash fingerprint(const Model& model) {
    Hash hash = 0;
    for (const ValueId output : model.graph.outputs) hash = hashInto(hash, model.graph[output].key);
    return hash;
}

Result<const Tuning*> tuningFor(const Model& model, const Recipe& recipe) {
    if (!recipe.tuned || !quantizesAnything(recipe)) return nullptr;
    if (!model.tuning) return fail("the recipe's tuned weights have not been loaded");
    if (model.tuning->model != fingerprint(model)) return doesNotFit();
    return model.tuning.get();
}

Tuning emptyTuning(const Model& model, const Recipe& recipe) {
    return {fingerprint(model),
            {.target = recipe.target, .precision = recipe.precision, .rules = recipe.rules}};
}

bool isGated(const Node& node) {
    const auto* op = node.as<Unary>();
    return op != nullptr && node.type.rank() == 4 &&
           (op->kind == Unary::Kind::Hardswish || op->kind == Unary::Kind::Silu);
}

Result<Graph> rescaled(Graph graph, const Rescalings& rescalings, ConstantCache& cache) {
    if (rescalings.empty()) return graph;
    Graph result;
    GraphMapper mapper(graph, result);
    std::size_t applied = 0;
    LD_TRY(mapper.run([&](ValueId id) -> Result<ValueId> {
        Node node = mapper.remapped(std::move(graph.nodes[id]));
        if (const auto found = rescalings.find(node.key); found != rescalings.end()) {
            ++applied;
            if (isGated(node))
                return LD_TRY_IN(doesNotFit(), addGatedProduct(result, node, found->second.output));
            if (!fits(result, node, found->second)) return doesNotFit();
            const std::int64_t groups = groupCount(node.op);
            const Hash factors = hashOf("rescaled", found->second, groups);
            for (const std::size_t index : {operands::weights, operands::bias}) {
                const Tensor before = *result.constant(node.inputs[index]);
                node.inputs[index] = result.addConstant(cache.derive(hashOf(factors, before), [&] {
                    return scaledChannels(before, found->second, groups);
                }));
            }
        }
        return result.append(std::move(node));
    }));
    // A factor without its counterpart would change the model's answers.
    if (applied != rescalings.size()) return doesNotFit();
    return withoutDeadNodes(std::move(result));
}

Result<Graph> overlaid(Graph graph, const Tuning& tuning, ConstantCache& cache) {
    graph = LD_TRY(rescaled(std::move(graph), tuning.rescalings, cache));
    if (tuning.replacements.empty()) return graph;
    std::optional<Graph> replaced = withReplacements(graph, tuning.replacements);
    if (!replaced) return doesNotFit();
    return *std::move(replaced);
}

}  // namespace lowerdeck
