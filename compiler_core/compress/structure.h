#pragma once

#include <map>
#include <vector>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// What becomes of one layer.
struct LayerStructure {
    Shape inputs;           // the channels that stay, in order; none if all do
    Shape outputs;          // likewise
    std::int64_t rank = 0;  // 0 if it stays one layer
    bool isSparse = false;  // two of every four weights are zero

    bool operator==(const LayerStructure&) const = default;
};

/// Of the layers that change.
using Structure = std::map<ValueId, LayerStructure>;

}  // namespace lowerdeck
