#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/workbench/scoring/data_advice.h"
#include "app/workbench/scoring/float_model.h"
#include "app/workbench/scoring/own_scorer.h"
#include "compiler_core/metrics/run_result.h"
#include "compiler_core/metrics/scorer.h"

namespace lowerdeck {

/// Tells one float model from another, weights included.
Hash identityOf(const Graph& floatGraph);

/// Scores one run. It settles on the task, and runs the float model and the user's scorer where
/// they are wanted.
class Scoring {
public:
    struct Setting {
        ScoringOptions options;
        std::string location;  // of the data
        std::vector<TensorSpec> inputs;
        std::vector<TensorType> outputs;
        const Model* model = nullptr;  // null for a finished program
        /// With these, data that seems misread is tried in other ways.
        std::optional<DataSource> source;
        DataHints hints;
    };

    /// Reads the first samples. Whatever is wrong with the options shows here, before the run.
    static Result<Scoring> prepare(Setting setting, DataSet& data);

    /// Whether `add` reads the sample's inputs.
    [[nodiscard]] bool needsInputs() const { return floatModel_ || task_ == Task::Reconstruction; }
    /// In the order of the samples.
    Result<void> add(const CheckedSample& sample, std::span<const Tensor> outputs);
    /// Fills in the accuracy and the baseline, and adds warnings.
    Result<void> finish(RunResult& result, const Progress& progress);

private:
    explicit Scoring(Setting setting) : setting_(std::move(setting)) {}
    Result<void> score(const CheckedSample& sample, std::span<const Tensor> outputs);
    [[nodiscard]] const Graph* floatGraph() const {
        return setting_.model != nullptr ? &setting_.model->graph : nullptr;
    }
    /// `run` is null if a label is none of the model's classes.
    [[nodiscard]] Result<std::optional<DataAdvice>> advise(const Answers* run,
                                                           const Progress& progress) const;

    Setting setting_;
    Task task_ = Task::Values;
    std::optional<Scorer> scorer_;
    std::unique_ptr<OwnScorer> own_;
    std::optional<FloatModel> floatModel_;
    std::optional<Scorer> floatScorer_;
    std::unique_ptr<OwnScorer> floatOwn_;
    std::optional<Accuracy> baseline_;
    std::vector<Message> warnings_;
};

/// The float model's answers to the questions that `run` answered, for `addFloatAnswers`. Of the
/// options only the user's scorer counts, if it is the run's. It stops at the first sample that is
/// not the run's.
Result<Answers> answerInFloat(const Model& model, DataSet& data, const std::string& location,
                              const Answers& run, const ScoringOptions& options,
                              const Progress& progress = {});

}  // namespace lowerdeck
