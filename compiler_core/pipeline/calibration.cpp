#include "compiler_core/pipeline/calibration.h"

#include <algorithm>
#include <unordered_set>

#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {
namespace {

/// Whether calibrating `source` would give a range that `wanted` lacks.
bool supplies(const Graph& source, const Graph& wanted, const Statistics& known) {
    std::unordered_set<Hash> lacking;
    for (const Node& node : wanted.nodes) {
        if (!node.is<Constant>() && node.type.dtype == DType::Float32 &&
            known.find(node.key) == nullptr)
            lacking.insert(node.key);
    }
    return std::ranges::any_of(source.nodes,
                               [&](const Node& node) { return lacking.contains(node.key); });
}

/// Fusing changes the last bits of all that follows. So that a range does not depend on earlier
/// edits, it is taken from the first of these that has it: the graph that no rule has split, the
/// model as imported, and only then the recipe's own.
Result<std::vector<Graph>> graphsToCalibrate(const Model& model, const Recipe& recipe,
                                             const Graph& wanted) {
    const bool isFused =
        LD_TRY(findTarget(recipe.target))->fusions.functions != Fusions::Functions::None;
    const bool isPlain = recipe.rules.empty() && recipe.rewrites.empty() && !recipe.tuned;
    if (isPlain && !isFused) return std::vector{wanted};
    if (model.tuning && !model.tuning->rescalings.empty()) {
        // A tuning that was made with a rewrite in place does not fit the model without it.
        const Result<Graph> tuned =
            simplify(model, {.precision = schemes::a8w8, .tuned = recipe.tuned});
        return tuned ? std::vector{*tuned, wanted} : std::vector{wanted};
    }
    const Graph usual = LD_TRY(simplify(model, {}));
    return std::vector{usual, model.graph, wanted};
}

/// Groups of 4 bits want samples to be rounded on, but no ranges.
bool needsNoRanges(const Recipe& recipe) {
    return recipe.precision.granularity == Granularity::Group && recipe.precision.dynamic &&
           std::ranges::all_of(recipe.rules, [](const Rule& rule) {
               return !rule.precision || rule.precision->dynamic || rule.precision->isFloat();
           });
}

Graph inputsOnly(const Graph& graph) {
    Graph inputs;
    for (const ValueId id : graph.inputs) inputs.inputs.push_back(inputs.append(graph[id]));
    inputs.outputs = inputs.inputs;
    return inputs;
}

}  // namespace

Result<std::unique_ptr<DataSet>> openCalibrationData(const Model& model, const Recipe& recipe,
                                                     const DataSource& source, DataHints hints) {
    const Graph& graph = model.graph;
    hints.storage = graph.logicalTypes(graph.inputs);
    for (TensorType& input : hints.storage) {
        if (input.rank() == 4) input.order = recipe.dimOrder;
    }
    hints.calibrates = true;
    return openDataSet(source, inputSpecs(graph), withModel(std::move(hints), model));
}

Result<Statistics> calibrateFor(const Model& model, const Recipe& recipe, DataSet& data,
                                Statistics known, const Progress& progress) {
    const Graph wanted = LD_TRY(simplify(model, recipe));
    if (needsNoRanges(recipe))
        return known.samples > 0 ? known
                                 : calibrate(inputsOnly(wanted), data, std::move(known), progress);
    for (const Graph& source : LD_TRY(graphsToCalibrate(model, recipe, wanted))) {
        if (known.samples == 0 || supplies(source, wanted, known))
            known = LD_TRY(calibrate(source, data, std::move(known), progress));
    }
    return known;
}

}  // namespace lowerdeck
