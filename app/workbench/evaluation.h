#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "app/workbench/deploy.h"
#include "compiler_core/execute/interpreter.h"
#include "compiler_core/metrics/scorer.h"
#include "compiler_core/program/contents.h"

namespace lowerdeck {

/// The host's side of a deployment: it turns samples into a method's inputs, and scores and saves
/// the outputs that come back.
class Evaluation {
public:
    /// `build` is null for a finished program. Otherwise it must outlive the evaluation.
    static Result<Evaluation> prepare(const StoredMethod& method, const Build* build,
                                      const DeployOptions& options);

    [[nodiscard]] std::size_t sampleCount() const { return data_->size(); }
    Result<std::vector<Bytes>> inputsOf(std::size_t index);
    Result<void> takeOutputs(std::size_t index, const std::vector<Bytes>& stored);
    /// Puts the saved outputs in place, and adds scores and warnings to `result`.
    Result<void> finish(RunResult& result);

private:
    Evaluation() = default;
    Result<void> readSignature(const StoredMethod& method, const Build* build);
    /// Decides on the first sample how all of them are scored.
    Result<void> chooseScoring(const Sample& first);
    Result<void> score(const Sample& sample, const std::vector<Tensor>& outputs);

    std::vector<TensorSpec> specs_;
    std::vector<TensorType> inputs_;
    std::vector<TensorType> outputs_;
    std::unique_ptr<DataSet> data_;
    std::string location_;  // empty if the user gave no data
    std::unique_ptr<OutputWriter> writer_;
    std::map<std::size_t, Sample> pending_;  // sent, and not yet answered
    std::size_t answered_ = 0;

    const Graph* floatGraph_ = nullptr;
    std::optional<Task> task_;
    std::optional<Interpreter> reference_;
    Scorer scorer_;
    std::vector<Error> warnings_;
};

}  // namespace lowerdeck
