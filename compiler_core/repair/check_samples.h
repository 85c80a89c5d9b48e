#pragma once

#include "compiler_core/data/data_set.h"
#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// Which calibration samples judge a build, and which its repairs are fitted to. They are the same
/// only if there are few, or if the model has state and so needs them in order.
struct CheckSamples {
    std::vector<std::size_t> heldBack;
    std::vector<std::size_t> fitted;  // in no particular order

    static CheckSamples of(std::size_t count, const Graph& floats);

    /// As many of `heldBack` as a first look takes, which is enough for a build that is well right.
    [[nodiscard]] std::vector<std::size_t> firstLook(const Graph& floats) const;
};

Result<std::vector<Sample>> readSamplesAt(DataSet& data, std::span<const std::size_t> indices);

}  // namespace lowerdeck
