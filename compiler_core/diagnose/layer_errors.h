#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler_core/diagnose/executor.h"
#include "compiler_core/diagnose/gap.h"
#include "compiler_core/diagnose/layers.h"

namespace lowerdeck {

/// One value in float, in the simulation and on the device. A gap is absent where one of its two
/// sides is: the float model has no such value, there is no device, or it could not be tapped.
struct LayerError {
    Layer layer;
    std::optional<Gap> simulated;  // against float, with all the error that came before
    std::optional<Gap> alone;      // the same, had its inputs been the float model's
    std::optional<Gap> device;     // against float
    std::optional<Gap> deviceToSimulated;
    std::optional<Gap> own;    // the device's, against the simulation of it on the device's inputs
    bool miscomputed = false;  // `own` is beyond rounding
    std::optional<double> clippedPercent;  // of the float values, which its type cannot hold
};

struct LayerErrors {
    std::vector<LayerError> layers;  // in the graph's order
    Verdict outputs;                 // of the simulation
    std::size_t samples = 0;
    std::string device;  // or the simulator that stood in for it; empty if there was none
    Provenance provenance = Provenance::Simulated;  // of the device's values
    std::vector<Message> warnings;
};

/// `floats` is the simplified graph that the plan was made from. `device` executes the plan's
/// graph, or is null. Reorders and dequantizations are listed only if they are miscomputed.
Result<LayerErrors> measureLayers(const Graph& floats, const Plan& plan, bool floatIsHalf,
                                  Executor* device, DataSet& data, const Progress& progress = {});

/// A row for each node in `actual`, with only its `own` error and whether it is miscomputed.
Result<std::vector<LayerError>> ownErrors(const Plan& plan, bool floatIsHalf,
                                          std::span<const Sample> samples,
                                          std::span<const Values> actual, const Progress& progress);

}  // namespace lowerdeck
