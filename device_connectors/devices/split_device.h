#pragma once

#include "device_connectors/device.h"

namespace lowerdeck {

/// Several identical devices as one. They share the samples, and then the first is timed alone.
/// Its probe fails if they differ.
std::unique_ptr<Device> splitAcross(std::vector<std::shared_ptr<Device>> devices);

}  // namespace lowerdeck
