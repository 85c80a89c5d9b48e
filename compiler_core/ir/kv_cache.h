#pragma once

#include "compiler_core/ir/graph.h"

// The names by which resources/python/lowerdeck_export/cached_attention.py marks a KV cache.

namespace lowerdeck {

/// The last input of such a model. It is none of the program's: its length stands for the number
/// of cache entries to read, which is one more than the last position in the input before it.
inline constexpr std::string_view visibleEntriesInput = "lowerdeck_visible";

/// A call writes entries before it reads them, so a text that starts at position 0 needs no reset.
inline bool isKvCache(std::string_view buffer) {
    return buffer.ends_with(".lowerdeck_keys") || buffer.ends_with(".lowerdeck_values");
}

/// It has no StateUpdate: the one index_put that reads it writes in place.
inline bool isKvCache(const Node& node) {
    const auto* state = node.as<State>();
    return state != nullptr && isKvCache(state->label);
}

inline bool hasKvCache(const Graph& graph) {
    return std::ranges::any_of(graph.nodes, [](const Node& node) { return isKvCache(node); });
}

}  // namespace lowerdeck
