#pragma once

#include "device_connectors/connector.h"
#include "device_connectors/transport/transport.h"

namespace lowerdeck {

/// Puts libraries where the board's runner finds them from its next start on, and says where.
using SendLibraries =
    std::function<Result<DevicePath>(const std::vector<Path>& files, const Progress& progress)>;

/// "qnn-sdk", "platform" and "qnn-backend".
std::vector<DeviceOption> linuxHtpOptions();

/// A Linux board that is sent Qualcomm's libraries before a program for its HTP. If the user has no
/// SDK, the board's own are used.
Result<std::unique_ptr<Device>> withLinuxHtp(std::unique_ptr<Device> board,
                                             const DeviceSettings& settings, SendLibraries send);

}  // namespace lowerdeck
