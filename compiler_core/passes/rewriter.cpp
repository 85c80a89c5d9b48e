#include "compiler_core/passes/rewriter.h"

#include <algorithm>

#include "compiler_core/ir/verify.h"

namespace lowerdeck {

Rewriter::Rewriter(const Graph& source, const Recipe& recipe, ConstantCache& constants)
    : source_(source), recipe_(recipe), constants_(constants), mapper_(source, graph_) {}

Result<Graph> Rewriter::run(const Graph& graph, std::span<const Rewrite> rewrites,
                            const Recipe& recipe, ConstantCache& constants) {
    // Real graphs reach a fixed point in two or three. One that has not is still correct.
    constexpr int maxSweeps = 16;
    Sweep last;
    for (int round = 0; round < maxSweeps; ++round) {
        last = sweep(round == 0 ? graph : last.graph, rewrites, recipe, constants);
        if (last.error) return *last.error;
        if (last.replaced.empty()) break;
    }
    LD_TRY(verify(last.graph));
    return std::move(last.graph);
}

Sweep Rewriter::sweep(const Graph& graph, std::span<const Rewrite> rewrites, const Recipe& recipe,
                      ConstantCache& constants, const Filter& filter) {
    const std::vector<std::uint32_t> useCounts = graph.useCounts();
    const bool approximating = !std::ranges::all_of(rewrites, &Rewrite::exact);
    Rewriter rewriter(graph, recipe, constants);
    ValueIds replaced;
    *rewriter.mapper_.run([&](ValueId id) {
        rewriter.current_ = id;
        Node node = rewriter.currentNode(approximating);
        const bool eligible = !node.isSource() && (!filter || filter(id));
        for (std::size_t i = 0; eligible && i < rewrites.size(); ++i) {
            const std::optional<ValueId> replacement = rewriter.tryRewrite(rewrites[i], node);
            if (!replacement) continue;
            replaced.push_back(id);
            rewriter.useCounts_[*replacement] += useCounts[id];
            rewriter.release(std::move(node.inputs));
            return *replacement;
        }
        rewriter.useCounts_.push_back(useCounts[id]);
        return rewriter.graph_.append(std::move(node));
    });
    return {withoutDeadNodes(std::move(rewriter.graph_)), std::move(replaced),
            std::move(rewriter.firstError_)};
}

Node Rewriter::currentNode(bool approximating) const {
    Node node = mapper_.remapped(source_[current_]);
    if (!approximating) return node;
    // Everything after an approximation holds other values, and so needs its own statistics.
    for (const ValueId input : source_[current_].inputs) {
        const Hash key = graph_[mapper_[input]].key;
        if (key != source_[input].key) node.key = hashOf(node.key, key);
    }
    return node;
}

std::optional<ValueId> Rewriter::tryRewrite(const Rewrite& rewrite, const Node& node) {
    const ValueId firstNew = graph_.size();
    const std::optional<ValueId> replacement = rewrite.apply(node, *this);
    if (replacement && !emitError_ && graph_[*replacement].type != node.type)
        emitError_ = fail("its result is {}, not {}", graph_[*replacement].type, node.type);
    if (emitError_) {
        Error cause = *std::exchange(emitError_, {});
        if (!firstError_)
            firstError_ = fail("the rewrite {} went wrong", rewrite.name).because(std::move(cause));
        return {};
    }
    if (replacement && *replacement >= firstNew && rewrite.exact)
        graph_.nodes[*replacement].key = node.key;
    return replacement;
}

void Rewriter::release(ValueIds values) {
    while (!values.empty()) {
        const ValueId id = values.back();
        values.pop_back();
        if (--useCounts_[id] > 0) continue;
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

std::vector<const Node*> Rewriter::usersOf(ValueId original) {
    if (!sourceUses_) sourceUses_.emplace(source_);
    return transformed<const Node*>(sourceUses_->users(original),
                                    [&](ValueId user) { return &source_[user]; });
}

ValueId Rewriter::emit(Op op, ValueIds inputs) {
    return emit(std::move(op), std::move(inputs), source_[current_].origins);
}

ValueId Rewriter::emit(Op op, ValueIds inputs, Origins origins) {
    for (const ValueId input : inputs) ++useCounts_[input];
    // After a failure the rewrite goes on with any valid id, and `tryRewrite` discards its result.
    const ValueId placeholder = inputs.front();
    const Result<ValueId> added =
        graph_.infer(std::move(op), std::move(inputs), std::move(origins));
    if (!added) {
        if (!emitError_) emitError_ = added.error();
        return placeholder;
    }
    useCounts_.push_back(0);
    return *added;
}

ValueId Rewriter::emit(Tensor constant) {
    useCounts_.push_back(0);
    return graph_.addConstant(std::move(constant));
}

ValueId Rewriter::reshape(ValueId id, const Shape& shape) {
    if (graph_[id].type.shape == shape) return id;
    const Tensor* constant = graph_.constant(id);
    return constant != nullptr ? emit(constant->reshaped(shape)) : emit(Reshape{shape}, {id});
}

ValueId Rewriter::slice(ValueId id, std::size_t dim, std::int64_t begin, std::int64_t size) {
    const Shape whole = shapeOf(id);
    if (size == whole[dim]) return id;
    Slice box{Shape(whole.size()), whole};
    box.begin[dim] = begin;
    box.size[dim] = size;
    const Tensor* constant = graph_.constant(id);
    if (constant == nullptr) return emit(box, {id});
    return emit(constants_.derive(hashOf("sliced", *constant, box.begin, box.size), [&] {
        const Shape strides = contiguousStrides(whole);
        return constant->gathered(box.size, strides, begin * strides[dim]);
    }));
}

}  // namespace lowerdeck
