#pragma once

#include <map>

#include "compiler_core/pipeline/compile.h"
#include "compiler_core/tune/graph_cuts.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

/// A model under a recipe, both in float and as the target is to run it.
struct TuningContext {
    Graph reference;                             // simplified
    std::vector<std::optional<Interval>> clips;  // the recipe's, by value in `reference`
    Plan plan;
    std::vector<LayerPair> layers;
    std::map<ValueId, WeightFormat> formats;  // of `layers`, by their value in `reference`

    /// Lays `tuning` over the model, whatever the recipe names.
    static Result<TuningContext> create(Model model, const Statistics& statistics, Recipe recipe,
                                        const Tuning& tuning);
};

/// Puts float values in place of a planned layer's weights or bias.
void replaceConstant(Graph& graph, ValueId node, std::size_t input, Tensor value);

/// The planned graph with the float weights and biases of the reference.
Graph withExactWeights(const Graph& reference, Graph planned);

/// The float weights that the layer's quantized values stand for.
Tensor weightsOf(const TunedLayer& layer);

}  // namespace lowerdeck
