#include "app/cli/scoring_flags.h"

namespace lowerdeck::cli {

void declareScoringFlags(CLI::App& /*command*/, ScoringOptions& /*options*/) {}

}  // namespace lowerdeck::cli
