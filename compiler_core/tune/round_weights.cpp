#include "compiler_core/tune/round_weights.h"

#include "compiler_core/tune/layer_walk.h"
#include "compiler_core/tune/sparsity.h"

namespace lowerdeck {

Result<TunedLayers> roundWeights(const TuningContext& context, std::span<const Tensors> samples,
                                 const Progress& progress, std::size_t memory,
                                 const ErrorAllowances& allowances) {
    const Graph& reference = context.reference;
    TunedLayers layers;
    const auto solve = [&](LayerPair pair, LayerInputs inputs) -> Result<LayerValues> {
        const Node& node = reference[pair.reference];
        const Tensor& weights = *reference.constant(node.weights());
        Coarseness coarseness{.keepsZeros = isTwoOfFour(weights)};
        if (const auto found = allowances.find(node.key); found != allowances.end())
            coarseness.allowances = found->second;
        const TunedLayer& layer = layers[node.key] = LD_TRY(solveLayer(
            weights, *reference.constant(node.bias()), context.formats.at(pair.reference),
            std::move(inputs), progress, coarseness));
        return LayerValues{weightsOf(layer), layer.bias};
    };
    LD_TRY(walkLayers({reference, context.layers, samples, memory}, context.plan.graph, solve,
                      progress));
    return layers;
}

}  // namespace lowerdeck
