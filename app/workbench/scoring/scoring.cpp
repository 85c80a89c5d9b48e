#include "app/workbench/scoring/scoring.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "app/workbench/scoring/scored_task.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/data/class_layout.h"
#include "compiler_core/metrics/run_result_json.h"
#include "compiler_core/metrics/scores.h"

namespace lowerdeck {
namespace {

/// Most reports of other data show it in their size or first sample, which spares a whole run.
Result<Accuracy> accuracyInReport(const Path& file, DataSet& data) {
    const RunResult earlier = LD_TRY(runResultFromJson(LD_TRY(readJsonFile(file))));
    if (!earlier.accuracy) return fail("it is not what evaluate or run printed with --json");
    const Answers answers = LD_TRY(unpackAnswers(earlier.accuracy->answers));
    if (const std::size_t calls = answers.firstCalls().back(); calls != data.size())
        return fail("it ran {} samples, and this run has {}", calls, data.size());
    LD_TRY(requireSameSample(answers, 0, LD_TRY(data.read(0))));
    return *earlier.accuracy;
}

/// The float model's weights over the whole program.
std::optional<double> compressionOf(const Graph* floatGraph, std::size_t programBytes) {
    if (floatGraph == nullptr || programBytes == 0) return std::nullopt;
    std::set<Hash> counted;
    std::size_t bytes = 0;
    for (const Node& node : floatGraph->nodes) {
        const auto* constant = node.as<Constant>();
        if (constant != nullptr && counted.insert(node.key).second) {
            bytes += constant->value.bytes().size();
        }
    }
    if (bytes == 0) return std::nullopt;
    return static_cast<double>(bytes) / static_cast<double>(programBytes);
}

/// Runs the user's scorer, if there is one.
Result<Answers> finalAnswers(const Scorer& scorer, OwnScorer* own, const Graph* floatGraph,
                             const Progress& progress) {
    Answers answers = scorer.answers();
    if (floatGraph != nullptr) answers.model = identityOf(*floatGraph);
    if (own == nullptr) return answers;
    answers.scorer = own->command();
    answers.own = LD_TRY(own->finish(progress));
    return answers;
}

using CallVisitor =
    std::function<Result<void>(std::size_t index, const CheckedSample&, std::span<const Tensor>)>;

Result<void> runFloat(FloatModel model, DataSet& data, std::string_view step,
                      const Progress& progress, const CallVisitor& visit) {
    for (std::size_t index = 0; index < data.size(); ++index) {
        LD_TRY(progress.report(step, index, data.size()));
        const CheckedSample sample(LD_TRY(data.read(index)));
        LD_TRY(visit(index, sample, LD_TRY(model.run(sample))));
    }
    return {};
}

}  // namespace

Hash identityOf(const Graph& floatGraph) {
    Hash identity = 1;
    for (const ValueId output : floatGraph.outputs) {
        identity = hashInto(identity, floatGraph[output].key);
    }
    return identity;
}

Result<Scoring> Scoring::prepare(Setting setting, DataSet& data) {
    Scoring scoring(std::move(setting));
    const Setting& given = scoring.setting_;
    const ScoringOptions& options = given.options;
    if (options.againstFloat && given.model == nullptr)
        return wrongCall("a finished program has no float model to compare with");
    if (!options.againstReport.empty()) {
        scoring.baseline_ = LD_TRY_IN(fail("cannot compare with '{}'", options.againstReport),
                                      accuracyInReport(options.againstReport, data));
    }
    const auto outputs = transformed<TensorSpec>(given.outputs, [](const TensorType& type) {
        return TensorSpec{{}, type.logicalDType(), type.shape};
    });
    const auto [task, labelled, details, whyUnlabelled] =
        LD_TRY_IN(fail("cannot score '{}'", given.location),
                  chooseTask(options.task, given.inputs, outputs, data));
    if (whyUnlabelled && options.scorer.empty())
        scoring.warnings_.push_back(warning("the labels are not used").because(*whyUnlabelled));
    if (!options.topK.empty() && (!labelled || task != Task::ClassScores)) {
        scoring.warnings_.push_back(warning("there is no top-k without class scores and labels"));
    }
    scoring.task_ = task;
    scoring.scorer_.emplace(task, labelled, data.classNames(), details);
    scoring.own_ = LD_TRY(OwnScorer::create(options, given.outputs, given.location));
    const bool hasNoOtherScore = !labelled && options.scorer.empty();
    if (given.model != nullptr &&
        (options.againstFloat || hasNoOtherScore || task == Task::NextTokens)) {
        const Graph& graph = given.model->graph;
        scoring.floatModel_ = LD_TRY(FloatModel::create(*given.model));
        scoring.floatScorer_ = scoring.scorer_;
        scoring.floatOwn_ =
            LD_TRY(OwnScorer::create(options, graph.logicalTypes(graph.outputs), given.location));
    }
    return scoring;
}

Result<std::optional<DataAdvice>> Scoring::advise(const Answers* run,
                                                  const Progress& progress) const {
    if (!setting_.source || (run != nullptr && !scoresSuspiciously(*run))) return std::nullopt;
    const std::optional<ClassLayout> layout = classLayoutOf(setting_.outputs[0]);
    if (task_ == Task::ClassScores && setting_.options.task == TaskChoice::Auto && layout &&
        isEmbeddingSize(layout->classes))
        return DataAdvice{{},
                          warning("if the output is an embedding, give --task embedding; else "
                                  "--task classification looks for a reason")};
    if (setting_.model == nullptr)
        return run != nullptr ? adviceOnLabels(*setting_.source, *run) : std::nullopt;
    return findAdvice(*setting_.source, run, [&](const DataSource& source) -> Result<FloatTrial> {
        const auto data = LD_TRY(openDataSet(source, setting_.inputs, setting_.hints));
        const ScoredTask chosen = LD_TRY(
            chooseTask(setting_.options.task, setting_.inputs, setting_.hints.outputs, *data));
        Scorer scorer(chosen.task, chosen.labelled, data->classNames(), chosen.details);
        LD_TRY(
            runFloat(LD_TRY(FloatModel::create(*setting_.model)), *data,
                     "Trying other ways to read the data", progress,
                     [&](std::size_t, const CheckedSample& sample,
                         std::span<const Tensor> outputs) { return scorer.add(sample, outputs); }));
        return FloatTrial{scorer.answers(), data->facts()};
    });
}

Result<void> Scoring::add(const CheckedSample& sample, std::span<const Tensor> outputs) {
    Result<void> scored = score(sample, outputs);
    if (scored || task_ != Task::ClassScores) return scored;
    const Result<std::optional<DataAdvice>> advice = advise(nullptr, {});
    return advice && *advice ? Error(scored.error()).because((*advice)->message) : scored;
}

Result<void> Scoring::score(const CheckedSample& sample, std::span<const Tensor> outputs) {
    if (own_) LD_TRY(own_->add(sample, outputs));
    if (!floatModel_) return scorer_->add(sample, outputs);
    const SingleThreaded leavesNoThreadsSpinning;  // the timed runs come next
    const std::vector<Tensor> expected = LD_TRY(floatModel_->run(sample));
    if (floatOwn_) LD_TRY(floatOwn_->add(sample, expected));
    return scorer_->add(sample, outputs, expected, *floatScorer_);
}

Result<void> Scoring::finish(RunResult& result, const Progress& progress) {
    const Answers answers = LD_TRY(finalAnswers(*scorer_, own_.get(), floatGraph(), progress));
    Accuracy accuracy = accuracyOf(answers, setting_.options.topK);
    accuracy.answers = pack(answers);
    accuracy.compressionRatio = compressionOf(floatGraph(), result.programBytes);
    if (!result.simulator.empty()) accuracy.provenance = Provenance::Simulated;
    if (floatScorer_) {
        addDifferences(accuracy, scorer_->differences());
        const Answers inFloat =
            LD_TRY(finalAnswers(*floatScorer_, floatOwn_.get(), floatGraph(), progress));
        LD_TRY(addFloatAnswers(accuracy, inFloat));
    }
    if (baseline_) {
        LD_TRY_IN(fail("cannot compare with '{}'", setting_.options.againstReport),
                  requirePaired(answers, LD_TRY(unpackAnswers(baseline_->answers))));
    }
    if (const std::optional<DataAdvice> advice = LD_TRY(advise(&answers, progress))) {
        for (const auto& [flag, value] : advice->flags.given)
            accuracy.advice.push_back(fmt::format("{}={}", flag, value));
        result.warnings.push_back(advice->message);
    }
    result.accuracy = std::move(accuracy);
    result.baseline = baseline_;
    for (const std::vector<Message>& warnings : {warnings_, scorer_->warnings()})
        appendRange(result.warnings, warnings);
    return {};
}

Result<Answers> answerInFloat(const Model& model, DataSet& data, const std::string& location,
                              const Answers& run, const ScoringOptions& options,
                              const Progress& progress) {
    const Graph& floatGraph = model.graph;
    if (identityOf(floatGraph) != run.model) return fail("the model has changed since that run");
    const std::vector<std::size_t> firsts = run.firstCalls();
    if (data.size() != firsts.back())
        return fail("'{}' has {} samples now, and had {} in that run", location, data.size(),
                    firsts.back());
    const SingleThreaded reproducible;
    TaskDetails details{data.facts().detector, run.spotsKeywords, run.pictureRange};
    if (run.task == Task::Detection && !details.detector)
        details.detector =
            LD_TRY(detectorOf(inputSpecs(floatGraph), withGraph({}, floatGraph).outputs));
    if (const std::vector<TensorSpec> outputs = withGraph({}, floatGraph).outputs; !outputs.empty())
        details =
            withDataFacts(std::move(details), run.task, run.labelled, outputs[0], data.facts());
    Scorer scorer(run.task, run.labelled, run.classNames, details);
    std::unique_ptr<OwnScorer> own;
    if (options.scorer == run.scorer) {
        own = LD_TRY(
            OwnScorer::create(options, floatGraph.logicalTypes(floatGraph.outputs), location));
    }
    std::size_t answered = 0;
    LD_TRY(runFloat(LD_TRY(FloatModel::create(model)), data, "Running the float model", progress,
                    [&](std::size_t index, const CheckedSample& sample,
                        std::span<const Tensor> outputs) -> Result<void> {
                        if (index == firsts[answered])
                            LD_TRY(requireSameSample(run, answered++, sample));
                        LD_TRY(scorer.add(sample, outputs));
                        return own ? own->add(sample, outputs) : Result<void>();
                    }));
    return finalAnswers(scorer, own.get(), &floatGraph, progress);
}

}  // namespace lowerdeck
