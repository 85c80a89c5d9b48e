#pragma once

#include "device_connectors/connector.h"

// A device whose runs replace a board's firmware runs nothing until the user has agreed to that.

namespace lowerdeck {

bool awaitsAgreement(const DeviceSettings& settings);
/// The settings to save. Fails for a kind of device that has nothing to agree to.
Result<DeviceSettings> withOverwritingAgreed(DeviceSettings settings);

}  // namespace lowerdeck
