#include "compiler_core/tune/subject.h"

#include <algorithm>

namespace lowerdeck {

Result<TuningSubject> TuningSubject::create(Model model, const Statistics& statistics,
                                            Recipe recipe, const Tuning& tuning) {
    LD_TRY(requireStateless(model.graph));
    model.tuning = std::make_shared<const Tuning>(tuning);
    recipe.tuned.emplace();
    TuningSubject subject;
    subject.reference = LD_TRY(simplify(model, recipe));
    subject.plan = LD_TRY(compile(model, statistics, recipe));
    subject.layers = quantizedLayers(subject.reference, subject.plan.graph);
    for (const auto& [reference, planned] : subject.layers) {
        const Placement& placement = subject.plan.placements[planned];
        const Traits traits =
            placement.backend->traits(subject.reference, subject.reference[reference], recipe);
        subject.formats[reference] = {placement.precision.weightBits, traits.perChannel};
    }
    return subject;
}

void replaceConstant(Graph& graph, ValueId node, std::size_t input, Tensor value) {
    // The quantizer gives each integer layer constants of its own.
    Node& constant = graph.nodes[graph[node].inputs[input]];
    constant.type = {DType::Float32, value.shape()};
    constant.op = Constant{std::move(value)};
}

Tensor weightsOf(const TunedLayer& layer) {
    const std::span<const float> scales = layer.scales.elements<float>();
    return dequantizeValues(layer.levels, {{scales.begin(), scales.end()}, 0, 0});
}

}  // namespace lowerdeck
