#pragma once

#include "app/cli/session/declare.h"

namespace lowerdeck::cli {

/// How the outputs are scored: --task, --top-k and --scorer.
void declareTaskFlags(CLI::App& command, ScoringOptions& options);
/// Those, and what a run's report shows of the scores.
void declareScoringFlags(CLI::App& command, ScoringOptions& options);

}  // namespace lowerdeck::cli
