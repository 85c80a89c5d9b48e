#pragma once

#include <optional>
#include <span>

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/ir/graph.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

class Rewriter;

/// Looks at a node whose inputs are already rewritten, and returns a value equal to its own, or
/// nothing to leave it alone. It changes no node that exists; the driver drops what dies.
using Rewrite = std::optional<ValueId> (*)(const Node& node, Rewriter& rewriter);

/// The graph being rebuilt. Emitting invalidates references to its nodes.
class Rewriter {
public:
    /// Applies the rewrites until none applies, and verifies the result.
    static Result<Graph> run(const Graph& graph, std::span<const Rewrite> rewrites,
                             const Recipe& recipe, ConstantCache& constants);

    const Node& operator[](ValueId id) const { return graph_[id]; }
    [[nodiscard]] ConstantCache& constants() const { return constants_; }

    /// The tensor, if the value is a float32 constant.
    [[nodiscard]] const Tensor* floatConstant(ValueId id) const;
    /// Whether only the node at hand reads the value.
    [[nodiscard]] bool soleUse(ValueId id) const { return uses_[id] == 1; }
    /// Whether `follower` can become a part of `anchor`: the recipe does not single it out.
    [[nodiscard]] bool mayFuse(const Node& anchor, const Node& follower) const;

    ValueId emit(Op op, ValueIds inputs, Origins origins);
    ValueId emit(Tensor constant);

private:
    Rewriter(const Recipe& recipe, ConstantCache& constants)
        : recipe_(recipe), constants_(constants) {}

    /// Rebuilds `graph` once. Returns whether anything changed.
    bool sweep(const Graph& graph, std::span<const Rewrite> rewrites);
    void release(ValueIds values);

    const Recipe& recipe_;
    ConstantCache& constants_;
    Graph graph_;
    std::vector<std::uint32_t> uses_;  // by nodes rebuilt so far, and by those still to come
    std::optional<Error> error_;
};

}  // namespace lowerdeck
