#pragma once

#include <vector>

#include "device_connectors/connector.h"

namespace lowerdeck {

/// Deploys the sample classifier, built for the device's usual target. There is a finding for each
/// step, up to the one that fails.
std::vector<Finding> tryKnownModel(Device& device, const DeviceSettings& settings,
                                   const Progress& progress);

}  // namespace lowerdeck
