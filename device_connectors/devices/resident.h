#pragma once

#include <memory>
#include <string>

#include "device_connectors/device.h"
#include "device_connectors/transport/transport.h"

namespace lowerdeck {

/// A device on which our runner stays alive between jobs, and so receives only what changed. Any
/// failure ends the runner, and the next call starts it again.
std::unique_ptr<Device> openResidentDevice(std::string name, std::unique_ptr<Transport> transport,
                                           DevicePath runner);

}  // namespace lowerdeck
