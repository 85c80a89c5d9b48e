#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/diagnose/gap.h"
#include "compiler_core/diagnose/layers.h"

namespace lowerdeck {

/// How far the model's outputs move from the float model's.
struct OutputCost {
    std::vector<Difference> outputs;
    ClassChanges classes;  // of the first output
    std::size_t samples = 0;

    /// That of the worst output.
    [[nodiscard]] double snrDb() const;
    /// Noise over signal in the worst output. Those of several layers roughly add up.
    [[nodiscard]] double relativeNoise() const;
};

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
    std::vector<Message> warnings;

    /// The layer's part of the noise of all listed layers.
    [[nodiscard]] double percentOfNoise(const RankedLayer& layer) const;
};

/// Which of a layer's tensors are rounded.
enum class Rounded : std::uint8_t { Everything, Weights, Activations };

struct RankingOptions {
    Rounded rounded = Rounded::Everything;
    /// Sees the ranking so far, on the calling thread, each time a layer has had more samples.
    std::function<void(const Ranking&)> observer;
};

/// Runs the float graph once for each quantized layer of the plan, with that layer's inputs,
/// weights and result rounded as the plan has them. `floats` is the simplified graph that the plan
/// was made from. Layers that only move their input are left out.
Result<Ranking> rankLayers(const Graph& floats, const Plan& plan, DataSet& data,
                           const RankingOptions& options = {}, const Progress& progress = {});

}  // namespace lowerdeck
