#include "app/workbench/diagnosis/diagnosis.h"

#include <algorithm>

#include "app/workbench/deploy/evaluation.h"
#include "app/workbench/diagnosis/device_executor.h"
#include "compiler_core/diagnose/data_checks.h"
#include "compiler_core/diagnose/samples.h"

namespace lowerdeck {

Result<std::unique_ptr<DataSet>> openSamples(const Build& build,
                                             const std::optional<DataSource>& data,
                                             std::optional<std::size_t> usualCount) {
    const Graph& graph = build.plan.graph;
    std::unique_ptr<DataSet> all;
    if (data) {
        DataHints hints = withModel(build.resolved->hints, *build.model);
        hints.storage = signatureOf(graph).inputs;
        all = LD_TRY(openDataSet(build.resolved ? located(*data, *build.resolved) : *data,
                                 inputSpecs(build.model->graph), hints));
    } else if (build.recipe.calibration) {
        all = LD_TRY(openFloatSamples(build, *build.recipe.calibration));
    } else {
        return wrongCall("there are no samples to run; name test data or calibration data");
    }
    if (!usualCount || (data && data->limit)) return all;
    return someSamples(std::move(all), *usualCount, graph);
}

Result<LayerErrors> measureLayers(Builder& builder, const BuildPtr& build, Device& device,
                                  const DiagnosisOptions& options, const Progress& progress) {
    const Graph floats = LD_TRY(simplify(*build->model, build->recipe));
    const auto data = LD_TRY(openSamples(*build, options.data, samplesForLayerErrors));
    std::optional<DeviceExecutor> executor;
    if (!LD_TRY(device.probe(progress)).interpretsGraph)
        executor.emplace(builder, build, device, options.maxTapsAtOnce);
    const bool floatIsHalf = LD_TRY(findTarget(build->recipe.target))->floatIsHalf;
    LayerErrors errors = LD_TRY(measureLayers(floats, build->plan, floatIsHalf,
                                              executor ? &*executor : nullptr, *data, progress));
    const std::vector<Message> warnings =
        LD_TRY(mismatchWarnings(floats, *build->statistics, *data));
    errors.warnings.insert(errors.warnings.begin(), warnings.begin(), warnings.end());
    return errors;
}

Result<Ranking> rankLayers(const Build& build, const std::optional<DataSource>& data,
                           const RankingOptions& options, const Progress& progress) {
    const Graph floats = LD_TRY(simplify(*build.model, build.recipe));
    const auto samples = LD_TRY(openSamples(build, data, samplesForRanking));
    Ranking ranking = LD_TRY(rankLayers(floats, build.plan, *samples, options, progress));
    const std::vector<Message> warnings =
        LD_TRY(mismatchWarnings(floats, *build.statistics, *samples));
    ranking.warnings.insert(ranking.warnings.begin(), warnings.begin(), warnings.end());
    return ranking;
}

}  // namespace lowerdeck
