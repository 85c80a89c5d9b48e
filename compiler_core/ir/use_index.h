#pragma once

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// The nodes that read each value of a graph. Where a number will do, Graph::useCounts is cheaper.
class UseIndex {
public:
    explicit UseIndex(const Graph& graph);

    /// In the graph's order. A node that reads the value twice is listed twice.
    [[nodiscard]] std::span<const ValueId> users(ValueId id) const {
        return std::span(users_).subspan(starts_[id], starts_[id + 1] - starts_[id]);
    }
    /// Whether the value is an output or a state's next value.
    [[nodiscard]] bool escapes(ValueId id) const { return escapes_[id]; }
    /// The user, if that is the value's only use.
    [[nodiscard]] std::optional<ValueId> soleUser(ValueId id) const;

private:
    std::vector<std::uint32_t> starts_;  // into `users_`, by value
    ValueIds users_;
    std::vector<bool> escapes_;
};

}  // namespace lowerdeck
