#pragma once

#include <memory>
#include <optional>

#include "app/workbench/scoring/scoring_options.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/progress.h"
#include "compiler_core/base/scratch_folder.h"
#include "compiler_core/data/output_writer.h"
#include "compiler_core/metrics/answers.h"

namespace lowerdeck {

/// Fails if the text makes no sense, or there is no such program. It runs nothing.
Result<Command> scorerCommand(const ScoringOptions& options);

/// The user's scorer. A run's outputs, labels and names collect in a scratch folder, which the
/// command then gets as its last argument.
class OwnScorer {
public:
    /// Null if the options name none.
    static Result<std::unique_ptr<OwnScorer>> create(const ScoringOptions& options,
                                                     std::span<const TensorType> outputs,
                                                     const std::string& dataLocation);
    OwnScorer(std::string typed, Command command, ScratchFolder folder);

    [[nodiscard]] const std::string& command() const { return typed_; }
    Result<void> add(const Sample& sample, std::span<const Tensor> outputs);
    /// Runs the command.
    Result<NamedFigures> finish(const Progress& progress);

private:
    Result<void> addLabel(const Tensor& label);
    Result<void> writeFiles();

    std::string typed_;
    Command command_;
    ScratchFolder folder_;
    std::unique_ptr<OutputWriter> outputs_;
    std::optional<AtomicFile> labels_;
    Shape labelShape_;
    std::string names_;
    std::size_t samples_ = 0;
};

}  // namespace lowerdeck
