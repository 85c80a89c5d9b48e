#include "app/workbench/scoring/scoring.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "compiler_core/base/json_file.h"
#include "compiler_core/metrics/run_result_json.h"
#include "compiler_core/metrics/scores.h"

namespace lowerdeck {
namespace {

/// Most reports of other data show it in their size or first sample, which spares a whole run.
Result<Accuracy> accuracyInReport(const Path& file, DataSet& data) {
    const RunResult earlier = LD_TRY(runResultFromJson(LD_TRY(readJsonFile(file))));
    if (!earlier.accuracy) return fail("it is not what evaluate or run printed with --json");
    const Answers answers = LD_TRY(unpackAnswers(earlier.accuracy->answers));
    if (answers.samples.size() != data.size()) {
        return fail("it ran {} samples, and this run has {}", answers.samples.size(), data.size());
    }
    LD_TRY(requireSameSample(answers, 0, LD_TRY(data.read(0))));
    return *earlier.accuracy;
}

/// An autoencoder of digits comes with labels too, and so does a model of depth. A single stray
/// value among flags is more likely a slip, which scoring then reports.
Result<bool> labelsAreFlags(DataSet& data, Task task) {
    const std::size_t looked =
        std::min<std::size_t>(task == Task::Foreground ? 1 : 64, data.size());
    std::set<std::int64_t> others;
    for (std::size_t index = 0; index < looked && others.size() < 2; ++index) {
        const Sample sample = LD_TRY(data.read(index));
        for (const std::int64_t label : sample.label->elements<std::int64_t>()) {
            if (label != 0 && label != 1) others.insert(label);
        }
    }
    return others.size() < 2;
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

}  // namespace

Hash identityOf(const Graph& floatGraph) {
    Hash identity = 1;
    for (const ValueId output : floatGraph.outputs) {
        identity = hashInto(identity, floatGraph[output].key);
    }
    return identity;
}

Result<std::pair<Task, bool>> Scoring::chooseTask(DataSet& data) {
    const TaskChoice choice = setting_.options.task;
    if (setting_.outputs.empty()) return std::pair(Task::Values, false);
    const TensorSpec output{{}, setting_.outputs[0].logicalDType(), setting_.outputs[0].shape};
    if (data.labelled() && choice != TaskChoice::Other) {
        const Sample first = LD_TRY(data.read(0));
        Result<Task> task = taskOf(output, first.label->shape(), setting_.inputs, choice);
        if (!task && choice != TaskChoice::Auto) return task.error();
        const bool takesFlags =
            task && (*task == Task::Reconstruction || *task == Task::Foreground);
        if (takesFlags && choice == TaskChoice::Auto && !LD_TRY(labelsAreFlags(data, *task))) {
            task = *task == Task::Foreground
                       ? fail("the first output has one channel, but the masks have many values")
                       : fail(
                             "the first output has the shape of an input, but they are not 0 for "
                             "normal and 1 for anomalous");
        }
        if (task) return std::pair(*task, true);
        if (setting_.options.scorer.empty()) {
            warnings_.push_back(warning("the labels are not used").because(task.error()));
        }
    }
    const Task task = LD_TRY(unlabelledTaskOf(output, setting_.inputs, choice));
    return std::pair(task, false);
}

Result<Scoring> Scoring::prepare(Setting setting, DataSet& data) {
    Scoring scoring(std::move(setting));
    const Setting& given = scoring.setting_;
    const ScoringOptions& options = given.options;
    if (options.againstFloat && given.floatGraph == nullptr)
        return wrongCall("a finished program has no float model to compare with");
    if (!options.againstReport.empty()) {
        scoring.baseline_ = LD_TRY_IN(fail("cannot compare with '{}'", options.againstReport),
                                      accuracyInReport(options.againstReport, data));
    }
    const auto [task, labelled] =
        LD_TRY_IN(fail("cannot score '{}'", given.location), scoring.chooseTask(data));
    if (!options.topK.empty() && (!labelled || task != Task::ClassScores)) {
        scoring.warnings_.push_back(warning("there is no top-k without class scores and labels"));
    }
    scoring.task_ = task;
    scoring.scorer_.emplace(task, labelled, data.classNames());
    scoring.own_ = LD_TRY(OwnScorer::create(options, given.outputs, given.location));
    const bool hasNoOtherScore = !labelled && options.scorer.empty();
    if (given.floatGraph != nullptr && (options.againstFloat || hasNoOtherScore)) {
        const Graph& graph = *given.floatGraph;
        scoring.floatModel_ = LD_TRY(Interpreter::create(graph));
        scoring.floatScorer_ = scoring.scorer_;
        scoring.floatOwn_ =
            LD_TRY(OwnScorer::create(options, graph.logicalTypes(graph.outputs), given.location));
    }
    return scoring;
}

Result<void> Scoring::add(const CheckedSample& sample, std::span<const Tensor> outputs) {
    if (own_) LD_TRY(own_->add(sample, outputs));
    if (!floatModel_) return scorer_->add(sample, outputs);
    const SingleThreaded leavesNoThreadsSpinning;  // the timed runs come next
    const std::vector<Tensor> expected = LD_TRY(floatModel_->run(sample.inputs));
    if (floatOwn_) LD_TRY(floatOwn_->add(sample, expected));
    return scorer_->add(sample, outputs, expected, *floatScorer_);
}

Result<void> Scoring::finish(RunResult& result, const Progress& progress) {
    const Answers answers =
        LD_TRY(finalAnswers(*scorer_, own_.get(), setting_.floatGraph, progress));
    Accuracy accuracy = accuracyOf(answers, setting_.options.topK);
    accuracy.answers = pack(answers);
    accuracy.compressionRatio = compressionOf(setting_.floatGraph, result.programBytes);
    if (!result.simulator.empty()) accuracy.provenance = Provenance::Simulated;
    if (floatScorer_) {
        addDifferences(accuracy, scorer_->differences());
        const Answers inFloat =
            LD_TRY(finalAnswers(*floatScorer_, floatOwn_.get(), setting_.floatGraph, progress));
        LD_TRY(addFloatAnswers(accuracy, inFloat));
    }
    if (baseline_) {
        LD_TRY_IN(fail("cannot compare with '{}'", setting_.options.againstReport),
                  requirePaired(answers, LD_TRY(unpackAnswers(baseline_->answers))));
    }
    result.accuracy = std::move(accuracy);
    result.baseline = baseline_;
    for (const std::vector<Message>& warnings : {warnings_, scorer_->warnings()})
        appendRange(result.warnings, warnings);
    return {};
}

Result<Answers> answerInFloat(const Graph& floatGraph, DataSet& data, const std::string& location,
                              const Answers& run, const ScoringOptions& options,
                              const Progress& progress) {
    if (identityOf(floatGraph) != run.model) return fail("the model has changed since that run");
    if (data.size() != run.samples.size()) {
        return fail("'{}' has {} samples now, and had {} in that run", location, data.size(),
                    run.samples.size());
    }
    const SingleThreaded reproducible;
    Interpreter model = LD_TRY(Interpreter::create(floatGraph));
    Scorer scorer(run.task, run.labelled, run.classNames);
    std::unique_ptr<OwnScorer> own;
    if (options.scorer == run.scorer) {
        own = LD_TRY(
            OwnScorer::create(options, floatGraph.logicalTypes(floatGraph.outputs), location));
    }
    for (std::size_t index = 0; index < data.size(); ++index) {
        LD_TRY(progress.report("Running the float model", index, data.size()));
        const CheckedSample sample(LD_TRY(data.read(index)));
        LD_TRY(requireSameSample(run, index, sample));
        const std::vector<Tensor> outputs = LD_TRY(model.run(sample.inputs));
        LD_TRY(scorer.add(sample, outputs));
        if (own) LD_TRY(own->add(sample, outputs));
    }
    return finalAnswers(scorer, own.get(), &floatGraph, progress);
}

}  // namespace lowerdeck
