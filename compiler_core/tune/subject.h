#pragma once

#include <map>

#include "compiler_core/pipeline/compile.h"
#include "compiler_core/quantize/tuning.h"
#include "compiler_core/tune/graph_cuts.h"

namespace lowerdeck {

/// A model under a recipe, both in float and as the target is to run it.
struct TuningSubject {
    Graph reference;  // simplified
    Plan plan;
    std::vector<LayerPair> layers;
    std::map<ValueId, WeightFormat> formats;  // of `layers`, by their value in `reference`

    /// Lays `tuning` over the model, whatever the recipe names.
    static Result<TuningSubject> create(Model model, const Statistics& statistics, Recipe recipe,
                                        const Tuning& tuning);
};

/// Puts float values in place of a planned layer's weights (1) or bias (2).
void replaceConstant(Graph& graph, ValueId node, std::size_t input, Tensor value);

/// The float weights that the layer's levels stand for.
Tensor weightsOf(const TunedLayer& layer);

}  // namespace lowerdeck
