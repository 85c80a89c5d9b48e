#pragma once

#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

/// Has the job read `inputs` and fill `outputs`. They and the graph must outlive it.
void connectSamples(Job& job, const Graph& graph, const Samples& inputs, Samples& outputs);

}  // namespace lowerdeck::test
