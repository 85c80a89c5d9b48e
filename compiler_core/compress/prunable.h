#pragma once

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// Layers that must lose the same channels, and can with no other change to the model.
struct PrunableGroup {
    std::int64_t channels = 0;
    ValueIds writers;  // which lose output channels; depthwise convolutions among them
    ValueIds readers;  // which lose input channels
    ValueIds members;  // every tensor that gets narrower
};

std::vector<PrunableGroup> prunableGroups(const Graph& graph);

}  // namespace lowerdeck
