#pragma once

#include "device_connectors/connector.h"

namespace lowerdeck {

/// Applies what all kinds of device share: the name, the board file, and the options on jobs.
Result<std::unique_ptr<Device>> configuredDevice(std::unique_ptr<Device> device,
                                                 const DeviceSettings& settings);

}  // namespace lowerdeck
