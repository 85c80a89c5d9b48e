#pragma once

#include <QString>

#include "compiler_core/metrics/run_record.h"
#include "compiler_core/report/table.h"

namespace lowerdeck::views {

struct RunDifferences {
    QString headline;  // which is better, and whether that is noise
    report::Table figures;
    report::Table recipes;  // the settings that differ
};

/// `second` against `first`. It blocks.
RunDifferences differencesOf(const RunRecord& first, const RunRecord& second,
                             const std::array<QString, 2>& names);

}  // namespace lowerdeck::views
