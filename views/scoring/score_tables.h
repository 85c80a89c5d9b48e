#pragma once

#include "compiler_core/metrics/pairing.h"
#include "views/widgets/table.h"

namespace lowerdeck::views {

QString scoreTitle(const Score& score);
/// A value of that score, with its unit.
QString scoreText(const Score& score, double value);

/// `pairing` may be null. The titles head the columns of the run and of its baseline.
Table scoreTable(const Accuracy& accuracy, const Pairing* pairing, const QString& run,
                 const QString& baseline);
/// The classes that occur, by IoU for masks and otherwise by recall. `baseline` may be null.
Table classTable(const Answers& answers, const Answers* baseline);

}  // namespace lowerdeck::views
