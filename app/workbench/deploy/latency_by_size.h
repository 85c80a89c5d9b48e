#pragma once

#include "app/workbench/deploy/deployed.h"
#include "compiler_core/metrics/run_result.h"

namespace lowerdeck {

/// Times a dynamic build from its least size to its greatest, on `sample` cut or repeated.
Result<std::vector<SizeLatency>> latencyBySize(const Deployed& deployed, const Sample& sample,
                                               const Progress& progress);

}  // namespace lowerdeck
