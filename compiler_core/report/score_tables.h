#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compiler_core/metrics/pairing.h"
#include "compiler_core/report/table.h"

// The scores are defined in docs/reference/scores.md.

namespace lowerdeck::report {

/// Its tooltip says what the score means.
Text scoreTitle(const Score& score);
/// A value of that score, with its unit.
Text scoreText(const Score& score, double value);
/// "-0.25", in the score's own unit.
Text changeText(const Score& score, double change);
Text intervalCell(const ScoreChange& change);
Text verdictCell(std::optional<ChangeVerdict> verdict);
/// Its name, or else its number.
Text classText(const Answers& answers, std::int32_t number);
/// "simulated by LibTorch on 10 samples". The result must have an accuracy.
Text scoreSource(const RunResult& result);

/// "3 of 200 answers changed: 1 for the worse, 2 for the better"
Text changedText(const Pairing& pairing);

/// `pairing` may be null. The titles head the columns of the run and of its baseline.
Table scoreTable(const Accuracy& accuracy, const Pairing* pairing, Text run, Text baseline);
/// The classes that occur. `baseline` may be null.
Table classTable(const Answers& answers, const Answers* baseline);

/// A run's scores, classes and changed answers, against float and against its baseline. `byClass`
/// asks for every class, the confusion matrix and every changed answer. Unless `json` is null, the
/// same is added to it.
std::vector<Section> scoreSections(const RunResult& result, bool byClass,
                                   nlohmann::ordered_json* json = nullptr);

}  // namespace lowerdeck::report
