#pragma once

#include "app/workbench/deploy/deployed.h"
#include "compiler_core/metrics/run_result.h"

namespace lowerdeck {

bool isLanguageModel(const Build& build);

/// Continues a few prompts on the device and in float. The prefill rate is that of the result's
/// latency, which is of the data's first sample.
Result<void> addContinuations(RunResult& result, const Deployed& deployed, DataSet& data,
                              const Progress& progress);

}  // namespace lowerdeck
