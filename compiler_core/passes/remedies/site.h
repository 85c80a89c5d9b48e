#pragma once

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/ir/graph.h"

// Each rewrite returns a value to stand for the node, or nothing if it does not suit the node.

namespace lowerdeck::remedy {

/// One node that is being rewritten. What is emitted takes over its origins.
class Site {
public:
    Site(Graph& graph, const Node& node, ConstantCache& constants)
        : node(node), graph_(graph), constants_(constants) {}

    const Node& node;

    [[nodiscard]] ValueId input(std::size_t index = 0) const { return node.inputs[index]; }
    [[nodiscard]] Shape shapeOf(ValueId id) const { return graph_[id].type.shape; }
    [[nodiscard]] bool isConstant(ValueId id) const { return graph_[id].is<Constant>(); }
    [[nodiscard]] const std::optional<Error>& fault() const { return error_; }

    ValueId emit(Op op, ValueIds inputs);
    ValueId emit(Tensor constant) { return graph_.addConstant(std::move(constant)); }
    /// These two fold a constant.
    ValueId reshape(ValueId id, const Shape& shape);
    ValueId slice(ValueId id, std::size_t dim, std::int64_t begin, std::int64_t size);

private:
    Graph& graph_;
    ConstantCache& constants_;
    std::optional<Error> error_;
};

// windows.cpp
std::optional<ValueId> splitStride(Site& site);
std::optional<ValueId> splitPadding(Site& site);
std::optional<ValueId> splitKernel(Site& site);
std::optional<ValueId> splitGroups(Site& site);
// shapes.cpp
std::optional<ValueId> lowerRank(Site& site);
std::optional<ValueId> sliceTranspose(Site& site);
// approximations.cpp
std::optional<ValueId> cheaperActivation(Site& site);
std::optional<ValueId> cheaperResize(Site& site);

}  // namespace lowerdeck::remedy
