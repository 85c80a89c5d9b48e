#pragma once

#include <span>

#include "compiler_core/quantize/range_source.h"
#include "compiler_core/quantize/traits.h"

namespace lowerdeck {

/// The scheme chosen for a node, and what its back end requires of it.
struct NodeScheme {
    QuantScheme scheme;
    const Traits& traits;
};

/// A graph made from the simplified one by adding conversions and constants.
struct TypedGraph {
    Graph graph;
    std::vector<std::optional<ValueId>> sources;  // for each node, the simplified node that it is

    ValueId append(Node node, std::optional<ValueId> source = {}) {
        sources.push_back(source);
        return graph.append(std::move(node));
    }
};

/// Integer inputs are as wide as their first reader computes, or else int8 whatever that is.
enum class IntegerIo : std::uint8_t { Off, AsRead, Int8Inputs };

/// Gives each node its scheme: chooses quantization parameters over the whole graph, quantizes
/// constants, and inserts a Convert wherever two neighbours differ. With `integerIo` the program's
/// float inputs and outputs become integers. Fails on a scheme that has no name.
Result<TypedGraph> quantize(const Graph& graph, std::span<const NodeScheme> nodes,
                            const RangeSource& ranges, const TunedLayers& tuned,
                            IntegerIo integerIo, ConstantCache& constants);

}  // namespace lowerdeck
