#pragma once

#include "device_connectors/bare_metal/serial_device.h"

namespace lowerdeck::bare_metal {

/// The description of the firmware as NXP ships it.
inline constexpr const char* modelrunnerBoard = "mimxrt700-modelrunner";

/// NXP's executorch_modelrunner, which takes any program over its serial port.
Result<std::unique_ptr<Device>> openModelrunner(SerialSettings settings);

}  // namespace lowerdeck::bare_metal
