#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "app/cli/reports/table.h"
#include "compiler_core/metrics/scores.h"

// The part of a run's report that is about its scores (see docs/scores.md). Each of these needs a
// result that has an accuracy.

namespace lowerdeck::cli {

/// "top-1", "mean IoU".
std::string titleOf(const Score& score);
/// With its unit.
std::string valueText(const Score& score, double value);

void addScores(Table& facts, const RunResult& result);
/// The sections on classes, and on the changes from float and from the baseline.
std::string scoreSections(const RunResult& result, bool byClass);
/// Adds the same to the JSON of the result's accuracy.
void addScoreDetails(nlohmann::ordered_json& accuracy, const RunResult& result);

}  // namespace lowerdeck::cli
