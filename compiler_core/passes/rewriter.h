#pragma once

#include <functional>
#include <optional>
#include <span>

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/ir/graph_mapper.h"
#include "compiler_core/ir/use_index.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

class Rewriter;

/// One local change to a graph.
struct Rewrite {
    /// Looks at a node whose inputs are already rewritten, and returns a value to replace it, or
    /// nothing to leave it alone. It changes no node that exists; the driver drops dead ones.
    using Function = std::optional<ValueId> (*)(const Node& node, Rewriter& rewriter);

    std::string_view name;
    Function apply;
    bool exact = true;  // false if the replacement only approximates the node
};

/// The result of one pass over a graph.
struct Sweep {
    Graph graph;
    ValueIds replaced;           // nodes of the original graph, in ascending order
    std::optional<Error> error;  // the first invalid replacement, whose node was left alone
};

/// Drives rewrites, and is their view of the graph being rebuilt. Emitting invalidates references
/// to its nodes.
class Rewriter {
public:
    /// Says by its id in the original graph whether a node may be rewritten.
    using Filter = std::function<bool(ValueId id)>;

    /// Sweeps until no rewrite applies, and verifies the result.
    static Result<Graph> run(const Graph& graph, std::span<const Rewrite> rewrites,
                             const Recipe& recipe, ConstantCache& constants);
    /// Applies to each node the first rewrite that matches it.
    static Sweep sweep(const Graph& graph, std::span<const Rewrite> rewrites, const Recipe& recipe,
                       ConstantCache& constants, const Filter& filter = {});

    const Node& operator[](ValueId id) const { return graph_[id]; }
    [[nodiscard]] Shape shapeOf(ValueId id) const { return graph_[id].type.shape; }
    [[nodiscard]] const Recipe& recipe() const { return recipe_; }
    [[nodiscard]] ConstantCache& constants() const { return constants_; }
    /// The tensor, if the value is a float32 constant.
    [[nodiscard]] const Tensor* floatConstant(ValueId id) const;
    /// Whether `follower` can become a part of `anchor`: no rule gives it other settings.
    [[nodiscard]] bool mayFuse(const Node& anchor, const Node& follower) const;

    /// Whether only the current node reads the value, which is no output either.
    [[nodiscard]] bool soleUse(ValueId id) const { return useCounts_[id] == 1; }
    /// The nodes that read the current node's result, or one of its inputs, as they were when the
    /// sweep began. A node that reads it twice is listed twice.
    std::vector<const Node*> usersOfResult() { return usersOf(current_); }
    std::vector<const Node*> usersOfInput(std::size_t operand) {
        return usersOf(source_[current_].inputs[operand]);
    }

    /// The new node has the current node's origins.
    ValueId emit(Op op, ValueIds inputs);
    ValueId emit(Op op, ValueIds inputs, Origins origins);
    ValueId emit(Tensor constant);
    /// These two fold a constant, and emit nothing where they would change nothing.
    ValueId reshape(ValueId id, const Shape& shape);
    ValueId slice(ValueId id, std::size_t dim, std::int64_t begin, std::int64_t size);

private:
    Rewriter(const Graph& source, const Recipe& recipe, ConstantCache& constants);

    /// The current node, reading the new graph's values.
    [[nodiscard]] Node currentNode(bool approximating) const;
    std::optional<ValueId> tryRewrite(const Rewrite& rewrite, const Node& node);
    void release(ValueIds values);
    std::vector<const Node*> usersOf(ValueId original);

    const Graph& source_;
    const Recipe& recipe_;
    ConstantCache& constants_;
    Graph graph_;
    GraphMapper mapper_;
    ValueId current_ = 0;                   // in `source_`
    std::vector<std::uint32_t> useCounts_;  // by nodes rewritten so far, and by those to come
    std::optional<Error> emitError_;
    std::optional<Error> firstError_;
    std::optional<UseIndex> sourceUses_;  // built when a rewrite asks
};

}  // namespace lowerdeck
