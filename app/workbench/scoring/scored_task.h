#pragma once

#include "app/workbench/scoring/scoring_options.h"
#include "compiler_core/metrics/scorer.h"

namespace lowerdeck {

/// How a model's outputs are scored on a data set.
struct ScoredTask {
    Task task = Task::Values;
    bool labelled = false;  // whether the labels, boxes or targets serve it
    TaskDetails details;
    std::optional<Message> whyUnlabelled;
};

/// Adds the details that follow from the task, and that a run's answers therefore do not keep.
TaskDetails withDataFacts(TaskDetails details, Task task, bool labelled, const TensorSpec& output,
                          const DataFacts& facts);

/// Reads the first samples. Fails if what the user chose does not fit, or the labels are in doubt.
Result<ScoredTask> chooseTask(TaskChoice choice, std::span<const TensorSpec> inputs,
                              std::span<const TensorSpec> outputs, DataSet& data);

}  // namespace lowerdeck
