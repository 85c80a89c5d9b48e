#include "compiler_core/tune/context.h"

#include <algorithm>

#include "compiler_core/quantize/ranges.h"

namespace lowerdeck {

Result<TuningContext> TuningContext::create(Model model, const Statistics& statistics,
                                            Recipe recipe, const Tuning& tuning) {
    LD_TRY(requireStateless(model.graph));
    model.tuning = std::make_shared<const Tuning>(tuning);
    recipe.tuned.emplace();
    TuningContext context;
    context.reference = LD_TRY(simplify(model, recipe));
    context.clips = LD_TRY(clipsOf(context.reference, recipe));
    context.plan = LD_TRY(compile(model, statistics, recipe));
    context.layers = quantizedLayers(context.reference, context.plan.graph);
    for (const auto& [reference, planned] : context.layers) {
        const Placement& placement = context.plan.placements[planned];
        const Traits traits =
            placement.backend->traits(context.reference, context.reference[reference], recipe);
        context.formats[reference] = WeightFormat::of(placement.precision, traits.perChannel);
    }
    return context;
}

void replaceConstant(Graph& graph, ValueId node, std::size_t input, Tensor value) {
    // The quantizer gives each integer layer constants of its own.
    Node& constant = graph.nodes[graph[node].inputs[input]];
    constant.type = {DType::Float32, value.shape()};
    constant.op = Constant{std::move(value)};
}

Graph withExactWeights(const Graph& reference, Graph planned) {
    for (const LayerPair layer : quantizedLayers(reference, planned)) {
        for (const std::size_t input : {operands::weights, operands::bias}) {
            const ValueId exact = reference[layer.reference].inputs[input];
            replaceConstant(planned, layer.planned, input, *reference.constant(exact));
        }
    }
    return planned;
}

Tensor weightsOf(const TunedLayer& layer) {
    return dequantizeValues(layer.values, layer.quantization());
}

}  // namespace lowerdeck
