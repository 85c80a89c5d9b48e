#pragma once

#include "device_connectors/connector.h"

namespace lowerdeck {

/// $LOWERDECK_RUNNER if that is set; otherwise lowerdeck-runner beside this program or in ../bin.
Result<Path> findLocalRunner();

/// This computer, through a runner of the caller's choice. It starts with the first call.
std::unique_ptr<Device> openLocalDevice(const Path& runner,
                                        const DeviceSettings& settings = {"this computer"});

Connector localConnector();

/// Computes each node of a build's graph in float, and rounds it as the plan says. It is fast and
/// needs no vendor's tool, but is not exact to the bit and gives no times.
Connector libTorchConnector();

}  // namespace lowerdeck
