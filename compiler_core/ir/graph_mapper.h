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

    GraphMapper(const Graph& source, Graph& result)
        : source_(source), result_(result), mapped_(source.size(), unmapped) {}

    /// Visits the source's nodes in order, and then maps its inputs, outputs and updates.
    Result<void> run(const Visitor& visit);
    /// To copy only a part of the source: records that `value` stands for `id`, and returns it.
    ValueId map(ValueId id, ValueId value) { return mapped_[id] = value; }
    [[nodiscard]] bool contains(ValueId id) const { return mapped_[id] != unmapped; }

    /// The result's value for one of the source's that has been visited.
    ValueId operator[](ValueId id) const { return mapped_[id]; }
    /// A node of the source, reading the result's values.
    [[nodiscard]] Node remapped(Node node) const;

private:
    static constexpr ValueId unmapped = ~ValueId{0};

    const Graph& source_;
    Graph& result_;
    ValueIds mapped_;
};

}  // namespace lowerdeck
