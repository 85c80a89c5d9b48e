#pragma once

#include "app/workbench/deploy/deployed.h"
#include "compiler_core/metrics/run_result.h"

namespace lowerdeck {

/// Whether it has an encoder of speech, and a decoder that takes any number of tokens.
bool isTranscriber(const Build& build);

/// Transcribes the clips on the device and in float, and scores both.
Result<void> addTranscripts(RunResult& result, const Deployed& deployed, const DataSource& source,
                            const Progress& progress);

}  // namespace lowerdeck
