#pragma once

#include "app/workbench/deploy/deploy.h"

namespace lowerdeck {

/// What `deploy` does with a device that interprets the build's graph.
Result<RunResult> deployGraph(const Build& build, Device& device, const DeviceInfo& info,
                              const DeployOptions& options, const Progress& progress);

}  // namespace lowerdeck
