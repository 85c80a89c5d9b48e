#pragma once

#include <set>
#include <vector>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// Values whose channels can be scaled together, without a change to anything outside.
struct ChannelGroup {
    struct Member {
        ValueId id;
        std::int64_t axis;  // of its channels
    };

    std::int64_t channels = 0;
    std::vector<Member> members;
    ValueIds writers;  // layers and layer norms, which take the factors into their weights
    ValueIds readers;  // layers, which take them out again
    ValueIds gates;    // gated activations, which need the factors for their gates
    /// It has a clamp such as ReLU6, which scaling commutes with only short of its bound.
    bool saturates = false;
};

/// Factors pass only those gated activations whose keys are in `gates`, since each costs time.
std::vector<ChannelGroup> channelGroups(const Graph& graph, const std::set<Hash>& gates = {});

}  // namespace lowerdeck
