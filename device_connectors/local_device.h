#pragma once

#include <memory>

#include "compiler_core/base/files.h"
#include "device_connectors/connector.h"

namespace lowerdeck {

/// $LOWERDECK_RUNNER if that is set; otherwise lowerdeck-runner beside this program or in ../bin.
Result<Path> findLocalRunner();

/// This computer, through a runner of the caller's choice. It starts with the first call.
std::unique_ptr<Device> openLocalDevice(const Path& runner,
                                        const DeviceSettings& settings = {"this computer"});

Connector localConnector();

}  // namespace lowerdeck
