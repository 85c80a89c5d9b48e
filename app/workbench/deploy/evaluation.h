#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "app/workbench/deploy/deploy.h"
#include "app/workbench/scoring/scoring.h"
#include "compiler_core/ir/dynamic_shapes.h"
#include "compiler_core/program/contents.h"

namespace lowerdeck {

/// The tensors that a device takes and gives, as it stores them.
struct Signature {
    std::vector<TensorType> inputs;
    std::vector<TensorType> outputs;
    std::vector<Message> warnings;
    bool hasState = false;
    /// Null unless it takes other sizes than these.
    std::shared_ptr<const DynamicShapes> dynamic;
};

/// Fails on a tensor that we cannot convert.
Result<Signature> signatureOf(const StoredMethod& method);
Signature signatureOf(const Graph& graph);

/// A sample's stored tensors as logical values. There must be one of each type's size, or larger.
std::vector<Tensor> fromStorage(const std::vector<Bytes>& stored,
                                const std::vector<TensorType>& types);

/// Why a simulated run saves no trace.
Error noTraceFrom(const std::string& simulator);

/// The host's side of a deployment: it turns samples into a method's inputs, and scores and saves
/// the outputs that come back.
class Evaluation {
public:
    /// `build` is null for a finished program. Otherwise it must outlive the evaluation.
    static Result<Evaluation> prepare(Signature signature, const Build* build,
                                      const DeployOptions& options);

    /// Gives the job its samples, and takes its outputs. With state, each clip is a job of its own,
    /// which any device starts afresh.
    Result<JobReport> run(Device& device, Job job, const Progress& progress);
    [[nodiscard]] bool wasCutShort() const { return wasCutShort_; }
    [[nodiscard]] DataSet& data() const { return *data_; }
    /// Puts the saved outputs in place, and adds scores and warnings to `result`. The scores count
    /// as simulated if it names a simulator.
    Result<void> finish(RunResult& result, const Progress& progress = {});

private:
    Evaluation() = default;
    Result<std::vector<Bytes>> inputsOf(std::size_t index);
    Result<void> takeOutputs(std::size_t index, const std::vector<Bytes>& stored);

    std::vector<TensorType> inputs_;
    std::vector<TensorType> outputs_;
    std::shared_ptr<const DynamicShapes> dynamic_;
    std::vector<std::vector<Size>> outputSizes_;  // none if every sample has the example's
    std::map<std::size_t, InputShapes> shapes_;   // by sample
    std::shared_ptr<DataSet> data_;
    std::string location_;  // empty if the user gave no data
    std::unique_ptr<OutputWriter> writer_;
    std::map<std::size_t, CheckedSample> pending_;  // sent, and not yet answered
    std::size_t answered_ = 0;
    bool keepsPartialScores_ = false;
    bool wasCutShort_ = false;
    decltype(DeployOptions::observer) observer_;
    std::optional<Scoring> scoring_;  // none if the user gave no data
    std::vector<Message> warnings_;
};

}  // namespace lowerdeck
