#pragma once

#include <functional>

#include "app/workbench/document/opened_file.h"
#include "compiler_core/metrics/answers.h"

// Going back to the samples of an earlier run. These calls block.

namespace lowerdeck {

/// Shows `see` the samples with these indices, in ascending order. Fails on one that is no longer
/// what the run saw.
Result<void> visitSamples(const OpenedFile& file, const RunRecord& run, const Answers& answers,
                          std::vector<std::size_t> indices,
                          const std::function<void(std::size_t index, const Sample& sample)>& see,
                          const Progress& progress);

/// The run's accuracy, with the float model's answers to the same samples.
Result<Accuracy> withFloatAnswers(const OpenedFile& file, const RunRecord& run,
                                  const ScoringOptions& options, const Progress& progress);

/// The same from what any of `runs` remembers, or else the run's accuracy as it is.
Accuracy withRememberedFloat(const RunRecord& run, std::span<const RunRecord> runs);

}  // namespace lowerdeck
