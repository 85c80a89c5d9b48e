#pragma once

#include "app/options/options.h"
#include "app/workbench/scoring/scoring_options.h"

namespace lowerdeck {

/// How the outputs are scored: --task, --top-k and --scorer.
void addTaskOptions(Options& options, ScoringOptions& scoring);
/// The task options, and what a run's report shows of the scores.
void addScoringOptions(Options& options, ScoringOptions& scoring);

}  // namespace lowerdeck
