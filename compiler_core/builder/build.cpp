#include "compiler_core/builder/build.h"

#include <algorithm>

#include "compiler_core/pipeline/calibration.h"

namespace lowerdeck {

const TrainingRecord* trainingOf(const Build& build) {
    const auto& tuning = build.model->tuning;
    return tuning && tuning->training ? &*tuning->training : nullptr;
}

std::vector<Message> tuningWarnings(const Build& build) {
    const auto& tuning = build.model->tuning;
    std::vector<Message> warnings;
    if (!tuning) return warnings;
    const Recipe& madeFor = tuning->madeFor;
    if (!tuning->suits(build.recipe)) {
        warnings.push_back(
            warning("the weights were tuned for {} on {}; refine or train them again",
                    madeFor.precision, madeFor.target));
    }
    std::size_t unused = 0;
    const Graph& graph = build.plan.graph;
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!graph[id].hasWeights() || !tuning->layers.contains(graph[id].key)) continue;
        const Placement& placement = build.plan.placements[id];
        const auto& qparams = graph[graph[id].weights()].type.quantization;
        const bool perChannel = qparams && std::ranges::count(qparams->scales, qparams->scale()) <
                                               std::ssize(qparams->scales);
        const WeightFormat format{placement.precision.weightBits, perChannel};
        if (findTunedLayer(tuning->layers, graph, id, format) == nullptr) ++unused;
    }
    if (unused > 0) {
        warnings.push_back(warning(
            "{} of {} tuned layers now have another precision, and so the model's own weights",
            unused, tuning->layers.size()));
    }
    if (const TrainingRecord* record = trainingOf(build);
        record != nullptr && record->unfinished()) {
        warnings.push_back(warning("the training was stopped after {} of {} steps",
                                   record->curve.size(), record->settings.steps));
    }
    return warnings;
}

Result<std::unique_ptr<DataSet>> openFloatSamples(const Build& build, const DataSource& source) {
    return openCalibrationData(*build.model, build.recipe, located(source, *build.resolved),
                               build.hints);
}

}  // namespace lowerdeck
