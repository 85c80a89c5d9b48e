#pragma once

#include <vector>

#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/quantize/statistics.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

struct RefinementOptions {
    /// The share of the work, and of the weights, that may go from int8 to 16 bits or float.
    double promoted = 0.1;
};

/// Ratios are in dB, simulated on the samples that were held back, in front of a final softmax.
struct RefinementReport {
    struct Step {
        Message what;
        double gain = 0;
        bool kept = false;
    };

    double snrBefore = 0;
    double snrAfter = 0;
    std::vector<Step> steps;
    std::size_t fitted = 0;
    std::size_t heldBack = 0;
};

struct Refinement {
    Tuning tuning;  // the recipe needs its `addedRules` too
    RefinementReport report;
};

/// Equalizes channels, raises the precision of sensitive tensors, and rounds the weights so that
/// their errors cancel. Every fifth sample is held back, and a step stays only if it helps there.
/// The recipe names no tuned weights, and `statistics` are those of `data` under it.
Result<Refinement> refine(const Model& model, const Statistics& statistics, const Recipe& recipe,
                          DataSet& data, const RefinementOptions& options = {},
                          const Progress& progress = {});

}  // namespace lowerdeck
