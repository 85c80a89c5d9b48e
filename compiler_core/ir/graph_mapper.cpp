#include "compiler_core/ir/graph_mapper.h"

namespace lowerdeck {

Result<void> GraphMapper::run(const Visitor& visit) {
    result_.nodes.reserve(source_.size());
    for (ValueId id = 0; id < source_.size(); ++id) mapped_[id] = LD_TRY(visit(id));
    for (const ValueId input : source_.inputs) result_.inputs.push_back(mapped_[input]);
    for (const ValueId output : source_.outputs) result_.outputs.push_back(mapped_[output]);
    for (const auto& [state, value] : source_.updates)
        result_.updates.push_back({mapped_[state], mapped_[value]});
    return {};
}

Node GraphMapper::remapped(Node node) const {
    for (ValueId& input : node.inputs) input = mapped_[input];
    return node;
}

}  // namespace lowerdeck
