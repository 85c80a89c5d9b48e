#include "app/workbench/document/run_data.h"

#include <algorithm>

#include <numeric>
#include "app/workbench/deploy/evaluation.h"
#include "app/workbench/diagnosis/diagnosis.h"
#include "app/workbench/scoring/scoring.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/metrics/scores.h"

namespace lowerdeck {
namespace {

Result<std::unique_ptr<DataSet>> openRunData(const OpenedFile& file, const RunRecord& run,
                                             const Progress& progress) {
    if (!run.data) return fail("that run had no data");
    if (const auto* program = std::get_if<OpenedProgram>(&file)) {
        const OpenedProgram shown = LD_TRY(program->withMethod(run.method));
        const Graph& graph = shown.plan->graph;
        return openDataSet(*run.data, inputSpecs(graph),
                           withGraph({.storage = signatureOf(graph).inputs}, graph));
    }
    const auto* opened = std::get_if<OpenedModel>(&file);
    if (opened == nullptr || !run.recipe) return fail("that run is not of what is open");
    const auto model = LD_TRY(opened->builder->model(*run.recipe, progress));
    DataHints hints = withModel(opened->resolved->hints, *model);
    hints.keepsSizes = model->dynamic && run.result.resizedInputs;
    auto data = openDataSet(*run.data, inputSpecs(model->graph), hints);
    if (data && !(*data)->followsStorage()) return data;
    // Raw files and the example inputs need the run's build, which may take a calibration.
    const BuildPtr build = LD_TRY(opened->builder->build(*run.recipe, progress));
    return openSamples(*build, run.data);
}

}  // namespace

Result<void> visitSamples(const OpenedFile& file, const RunRecord& run, const Answers& answers,
                          std::vector<std::size_t> indices,
                          const std::function<void(std::size_t index, const Sample& sample)>& see,
                          const Progress& progress) {
    sortUnique(indices);
    const std::unique_ptr<DataSet> data = LD_TRY(openRunData(file, run, progress));
    const std::vector<std::size_t> calls = answers.firstCalls();
    for (const std::size_t index : indices) {
        LD_TRY(progress.report({}));
        const Sample sample = LD_TRY(data->read(calls.at(index)));
        LD_TRY(requireSameSample(answers, index, sample));
        see(index, sample);
    }
    return {};
}

Result<Accuracy> withFloatAnswers(const OpenedFile& file, const RunRecord& run,
                                  const ScoringOptions& options, const Progress& progress) {
    const auto* opened = std::get_if<OpenedModel>(&file);
    if (opened == nullptr || !run.recipe) return fail("a finished program has no float model");
    Accuracy accuracy = run.result.accuracy.value_or(Accuracy());
    const Answers answers = LD_TRY(unpackAnswers(accuracy.answers));
    const auto model = LD_TRY(opened->builder->model(*run.recipe, progress));
    std::shared_ptr<DataSet> data = LD_TRY(openRunData(file, run, progress));
    if (run.cancelled) {
        std::vector<std::size_t> answered(std::min(answers.firstCalls().back(), data->size()));
        std::iota(answered.begin(), answered.end(), 0);
        data = chosenSamples(data, std::move(answered));
    }
    const Answers inFloat =
        LD_TRY(answerInFloat(*model, *data, run.data->location, answers, options, progress));
    LD_TRY(addFloatAnswers(accuracy, inFloat));
    return accuracy;
}

Accuracy withRememberedFloat(const RunRecord& run, std::span<const RunRecord> runs) {
    Accuracy accuracy = run.result.accuracy.value_or(Accuracy());
    for (const RunRecord& other : runs) {
        if (!accuracy.floatAnswers.empty()) break;
        if (!other.result.accuracy) continue;
        const Result<Answers> remembered = unpackAnswers(other.result.accuracy->floatAnswers);
        if (remembered && addFloatAnswers(accuracy, *remembered)) break;
    }
    return accuracy;
}

}  // namespace lowerdeck
