#pragma once

#include "app/workbench/experiments/recipe_edit.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/inspect/coverage.h"
#include "compiler_core/metrics/run_result.h"

// What the experiments' reports share.

namespace lowerdeck::cli {

Json coverageJson(const Coverage& coverage);
/// As `evaluate` prints it, without each sample's answers.
Json figuresJson(RunResult result);

/// "0.31 ms, measured", "4.2 ms + CPU, estimated", or nothing.
std::string latencyText(const RunResult& result);
/// "21.8 KiB, estimated", or "3.12 KiB + delegate" where its own needs are not known.
std::string ramText(const RunResult& result, const Coverage& coverage);
/// Nothing for 0, which stands for a size that is not known.
std::string knownSizeText(std::size_t bytes);
/// "a, b, c and 4 more".
std::string someOf(const std::vector<std::string>& names);
/// As a shell takes them.
std::string flagsText(const RecipeEdit& edit);

}  // namespace lowerdeck::cli
