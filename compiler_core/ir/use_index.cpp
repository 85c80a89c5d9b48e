#include "compiler_core/ir/use_index.h"

#include <numeric>

namespace lowerdeck {

UseIndex::UseIndex(const Graph& graph) : starts_(graph.size() + 1), escapes_(graph.size()) {
    for (const Node& node : graph.nodes) {
        for (const ValueId input : node.inputs) ++starts_[input];
    }
    // Each entry is now where its list ends, and moves to the start as the list fills backwards.
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    users_.resize(starts_.back());
    for (ValueId id = graph.size(); id-- > 0;) {
        for (const ValueId input : graph[id].inputs) users_[--starts_[input]] = id;
    }
    for (const ValueId output : graph.outputs) escapes_[output] = true;
    for (const StateUpdate& update : graph.updates) escapes_[update.value] = true;
}

std::optional<ValueId> UseIndex::soleUser(ValueId id) const {
    if (escapes(id) || users(id).size() != 1) return {};
    return users(id).front();
}

}  // namespace lowerdeck
