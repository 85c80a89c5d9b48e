#pragma once

#include <QStringList>

#include "compiler_core/metrics/run_result.h"

namespace lowerdeck::views {

/// The device's conditions and counters, and what was sent to it. There may be none.
QStringList boardLines(const RunResult& result);

}  // namespace lowerdeck::views
