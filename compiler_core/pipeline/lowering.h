#pragma once

#include <span>
#include <utility>
#include <vector>

#include "compiler_core/pipeline/placer.h"

namespace lowerdeck {

/// Nodes of the simplified graph that their back ends refused, with the reasons.
using Demotions = std::vector<std::pair<ValueId, Error>>;

/// One round's answers from the back ends. It is complete only if there are no demotions.
struct Lowering {
    std::vector<Placement> placements;
    std::vector<Lowered> lowered;
    Demotions demotions;
    std::vector<std::optional<Shape>> upperBounds;  // of each value that is dynamic; or empty
};

/// A typed graph at the other probes of a dynamic model.
struct OtherSizes {
    const DynamicShapes* shapes = nullptr;
    std::vector<Graph> graphs;
};

/// Asks each node's back end to lower it. A conversion goes to the earliest back end of the target
/// that takes it; to a delegate only if that holds one of its neighbours.
Result<Lowering> lower(const TypedGraph& typed, std::span<const Choice> choices,
                       const Target& target, const Recipe& recipe, ConstantCache& constants,
                       const OtherSizes& others = {});

/// The nodes of delegated partitions that compute nothing, which would cost a call for no gain.
Demotions idleDelegations(const TypedGraph& typed, std::span<const Partition> partitions,
                          const Target& target);

}  // namespace lowerdeck
