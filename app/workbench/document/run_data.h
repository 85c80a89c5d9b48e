#pragma once

#include <functional>

#include "app/workbench/document/subject.h"
#include "compiler_core/metrics/answers.h"

// Going back to the samples of an earlier run. These calls block.

namespace lowerdeck {

/// Shows `see` the samples with these indices, in ascending order. Fails on one that is no longer
/// what the run saw.
Result<void> visitSamples(const Subject& subject, const views::Run& run, const Answers& answers,
                          std::vector<std::size_t> indices,
                          const std::function<void(std::size_t index, const Sample& sample)>& see,
                          const Progress& progress);

/// The run's accuracy, with the float model's answers to the same samples.
Result<Accuracy> withFloatAnswers(const Subject& subject, const views::Run& run,
                                  const ScoringOptions& options, const Progress& progress);

/// The same from what any of `runs` remembers, or else the run's accuracy as it is.
Accuracy withRememberedFloat(const views::Run& run, std::span<const views::Run> runs);

}  // namespace lowerdeck
