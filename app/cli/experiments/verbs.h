#pragma once

#include "app/cli/session/declare.h"

// docs/experiments.md describes these verbs and their JSON.

namespace lowerdeck::cli {

void declareRemedies(CLI::App& program, Invocation& call);
void declareSearch(CLI::App& program, Invocation& call);
void declareBisect(CLI::App& program, Invocation& call);
void declareTargets(CLI::App& program, Invocation& call);

inline void declareExperimentVerbs(CLI::App& program, Invocation& call) {
    for (const auto declare : {declareRemedies, declareSearch, declareBisect, declareTargets})
        declare(program, call);
}

}  // namespace lowerdeck::cli
