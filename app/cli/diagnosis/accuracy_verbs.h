#pragma once

#include "app/cli/session/declare.h"

namespace lowerdeck::cli {

void declareAccuracyVerbs(CLI::App& program, Invocation& call);

}  // namespace lowerdeck::cli
