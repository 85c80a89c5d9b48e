#pragma once

#include <functional>

#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/quantize/statistics.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

/// What `train` calls its steps in reports of progress.
inline constexpr std::string_view trainingStep = "Training";

struct TrainingRequest {
    TrainingSettings settings;
    /// Goes on with the training that the model's tuning left unfinished, to the very bytes that it
    /// would have reached. Only the number of steps may differ from its settings.
    bool resume = false;
    /// Called after each step, on the working thread, with the whole curve so far.
    std::function<void(const TrainingRecord&)> listener;
};

/// Of at least one point.
TrainingPoint meanOf(std::span<const TrainingPoint> points);

/// Whether the graph's first output holds class scores, for rows or for pixels.
bool learnsFromLabels(const Graph& graph);

/// Quantization-aware training of the weights and biases of the layers that run on integers, on top
/// of the recipe's tuning if it has one. The activations' scales stay. A stop after the first step
/// is no failure: the result is then unfinished, and can be compiled as well as resumed.
Result<Tuning> train(const Model& model, const Statistics& statistics, const Recipe& recipe,
                     DataSet& data, const TrainingRequest& request, const Progress& progress = {});

}  // namespace lowerdeck
