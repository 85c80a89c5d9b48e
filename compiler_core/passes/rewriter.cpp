#include "compiler_core/passes/rewriter.h"

#include "compiler_core/ir/graph_mapper.h"
#include "compiler_core/ir/verify.h"

namespace lowerdeck {

Result<Graph> Rewriter::run(const Graph& graph, std::span<const Rewrite> rewrites,
                            const Recipe& recipe, ConstantCache& constants) {
    // Real graphs settle in two or three. One that has not is still correct.
    constexpr int maxSweeps = 16;
    Graph current;
    for (int round = 0; round < maxSweeps; ++round) {
        Rewriter rewriter(recipe, constants);
        const bool changed = rewriter.sweep(round == 0 ? graph : current, rewrites);
        if (rewriter.error_) return fail("a rewrite went wrong").because(*rewriter.error_);
        current = withoutDeadNodes(std::move(rewriter.graph_));
        if (!changed) break;
    }
    LD_TRY(verify(current));
    return current;
}

bool Rewriter::sweep(const Graph& graph, std::span<const Rewrite> rewrites) {
    const std::vector<std::uint32_t> usesBefore = graph.useCounts();
    GraphMapper mapper(graph, graph_);
    bool changed = false;
    *mapper.run([&](ValueId id) {
        Node node = mapper.remapped(graph[id]);

        const ValueId firstNew = graph_.size();
        std::optional<ValueId> replacement;
        for (std::size_t i = 0; i < rewrites.size() && !replacement && !node.isSource(); ++i) {
            replacement = rewrites[i](node, *this);
        }
        if (!replacement) {
            uses_.push_back(usesBefore[id]);
            return graph_.append(std::move(node));
        }
        changed = true;
        if (*replacement >= firstNew) graph_.nodes[*replacement].key = node.key;
        uses_[*replacement] += usesBefore[id];
        release(std::move(node.inputs));
        return *replacement;
    });
    return changed;
}

void Rewriter::release(ValueIds values) {
    while (!values.empty()) {
        const ValueId id = values.back();
        values.pop_back();
        if (--uses_[id] > 0) continue;
        values.insert(values.end(), graph_[id].inputs.begin(), graph_[id].inputs.end());
    }
}

const Tensor* Rewriter::floatConstant(ValueId id) const {
    return graph_[id].type.dtype == DType::Float32 ? graph_.constant(id) : nullptr;
}

bool Rewriter::mayFuse(const Node& anchor, const Node& follower) const {
    return recipe_.rules.empty() ||
           settingsFor(recipe_, anchor.origins) ==
               settingsFor(recipe_, merged(anchor.origins, follower.origins));
}

ValueId Rewriter::emit(Op op, ValueIds inputs, Origins origins) {
    for (const ValueId input : inputs) ++uses_[input];
    const ValueId standIn = inputs.front();
    const Result<ValueId> added =
        graph_.infer(std::move(op), std::move(inputs), std::move(origins));
    if (!added) {
        error_ = added.error();
        return standIn;
    }
    uses_.push_back(0);
    return *added;
}

ValueId Rewriter::emit(Tensor constant) {
    uses_.push_back(0);
    return graph_.addConstant(std::move(constant));
}

}  // namespace lowerdeck
