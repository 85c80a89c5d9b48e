#include "compiler_core/tune/overlay/replacements.h"

#include "compiler_core/ir/graph_mapper.h"

namespace lowerdeck {
namespace {

/// A reshape's own shape, for an input that has lost channels along one dimension.
Shape narrowed(Shape shape, const Shape& before, const Shape& after) {
    const auto [old, fresh] = std::ranges::mismatch(before, after);
    if (old == before.end() || fresh == after.end()) return shape;
    const std::int64_t outer = elementCount({before.begin(), old});
    std::int64_t passed = 1;
    for (std::int64_t& size : shape) {
        if (passed == outer && size == *old) {
            size = *fresh;
            break;
        }
        passed *= size;
    }
    return shape;
}

Result<ValueId> addReplaced(Graph& graph, Node node, const Replacement& replacement) {
    if (!node.hasWeights() || replacement.weights.size() == 0) return fail("it is no layer");
    const Shape& shape = replacement.weights.shape();
    auto* convolution = std::get_if<Conv2d>(&node.op);
    if (convolution != nullptr && convolution->groups > 1 && shape.size() == 4 && shape[1] == 1)
        convolution->groups = graph[node.input()].type.shape[1];
    const ValueId weights = graph.addConstant(replacement.weights);
    if (!replacement.mixing)
        return graph.infer(node.op, {node.input(), weights, graph.addConstant(replacement.bias)},
                           node.origins);

    const Interval clamp = std::exchange(*clampOf(node.op), {});
    const ValueId zeros = graph.addConstant(Tensor::of({shape[0]}, std::vector<float>(shape[0])));
    const ValueId reduced =
        LD_TRY(graph.infer(node.op, {node.input(), weights, zeros}, node.origins));
    Shape mixing = replacement.mixing->shape();
    mixing.resize(shape.size(), 1);
    if (elementCount(mixing) != elementCount(replacement.mixing->shape()))
        return fail("it is no matrix");
    const Op second =
        convolution != nullptr ? Op(Conv2d{.clamp = clamp}) : Op(Linear{.clamp = clamp});
    return graph.infer(second,
                       {reduced, graph.addConstant(replacement.mixing->reshaped(mixing)),
                        graph.addConstant(replacement.bias)},
                       node.origins);
}

}  // namespace

std::optional<Graph> withReplacements(const Graph& graph, const Replacements& replacements) {
    Graph result;
    GraphMapper mapper(graph, result);
    std::size_t applied = 0;
    const Result<void> done = mapper.run([&](ValueId id) -> Result<ValueId> {
        const Node& source = graph[id];
        Node node = mapper.remapped(source);
        if (const auto found = replacements.find(node.key); found != replacements.end()) {
            ++applied;
            return addReplaced(result, std::move(node), found->second);
        }
        const auto keyIn = [](const Graph& of) {
            return [&of](ValueId input) { return of[input].key; };
        };
        if (std::ranges::equal(source.inputs, node.inputs, {}, keyIn(graph), keyIn(result)))
            return result.append(std::move(node));
        const auto shapeIn = [](const Graph& of) {
            return [&of](ValueId input) -> const Shape& { return of[input].type.shape; };
        };
        if (std::ranges::equal(source.inputs, node.inputs, {}, shapeIn(graph), shapeIn(result)))
            return result.add(node.op, node.inputs, node.type, node.origins);
        if (auto* reshape = std::get_if<Reshape>(&node.op))
            reshape->shape = narrowed(reshape->shape, graph[source.input()].type.shape,
                                      result[node.input()].type.shape);
        return result.infer(node.op, node.inputs, node.origins);
    });
    if (!done || applied != replacements.size() ||
        result.logicalTypes(result.outputs) != graph.logicalTypes(graph.outputs))
        return {};
    return withoutDeadNodes(std::move(result));
}

}  // namespace lowerdeck
