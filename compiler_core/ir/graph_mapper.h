#pragma once

#include <functional>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// Builds one graph from another, node by node, and remembers where each value went.
class GraphMapper {
public:
    /// Appends to the result whatever a node of the source becomes, and returns the value that
    /// stands for it. That value is never read for a node that nothing uses.
    using Visitor = std::function<Result<ValueId>(ValueId id)>;

    GraphMapper(const Graph& source, Graph& result);

    /// Visits the source's nodes in order, and then maps its inputs, outputs and updates.
    Result<void> run(const Visitor& visit);

    /// The result's value for one of the source's that has been visited.
    ValueId operator[](ValueId id) const { return mapped_[id]; }
    /// A node of the source, reading the result's values.
    [[nodiscard]] Node remapped(Node node) const;

private:
    const Graph& source_;
    Graph& result_;
    ValueIds mapped_;
};

}  // namespace lowerdeck
