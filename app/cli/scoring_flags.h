#pragma once

#include "app/cli/declare.h"

namespace lowerdeck::cli {

void declareScoringFlags(CLI::App& command, ScoringOptions& options);

}  // namespace lowerdeck::cli
