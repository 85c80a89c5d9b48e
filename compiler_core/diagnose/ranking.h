#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/diagnose/gap.h"
#include "compiler_core/diagnose/layers.h"
#include "compiler_core/diagnose/rounded_node.h"

namespace lowerdeck {

struct RankedLayer {
    Layer layer;
    OutputCost cost;  // when it alone is quantized
};

/// All of it is simulated.
struct Ranking {
    std::vector<RankedLayer> layers;  // the costliest first; only those that have had a sample
    OutputCost whole;                 // of the plan as it is
    std::size_t layerCount = 0;       // once it is complete
    std::size_t sampleCount = 0;
    double totalNoise = 0;  // the sum of the listed layers' relative noise
    std::vector<Message> warnings;

    [[nodiscard]] double percentOfNoise(const RankedLayer& layer) const {
        return totalNoise > 0 ? 100 * layer.cost.relativeNoise() / totalNoise : 0;
    }
};

struct RankingOptions {
    Rounded rounded = Rounded::Everything;
    /// Sees the ranking so far, on the calling thread, each time a layer has had more samples.
    std::function<void(const Ranking&)> observer;
};

/// Runs the float graph once for each quantized layer of the plan, with that layer's inputs,
/// weights and result rounded as the plan has them. `floats` is the simplified graph that the plan
/// was made from. Layers that only move their input are left out. Of over 128 layers only the
/// costliest get a run of their own, and the others' costs are estimated.
Result<Ranking> rankLayers(const Graph& floats, const Plan& plan, DataSet& data,
                           const RankingOptions& options = {}, const Progress& progress = {});

}  // namespace lowerdeck
