#pragma once

#include <memory>
#include <string>
#include <vector>

#include "device_connectors/transport/transport.h"

// Phones, through the user's own adb client.

namespace lowerdeck {

struct AdbServer {
    std::string host;  // with none of these two, adb and its variables decide
    std::int64_t port = 0;
    std::chrono::milliseconds timeout{30'000};  // for an answer, and for a transfer to move
};

struct AdbEntry {
    std::string serial;
    std::string state;  // "device", "offline", "unauthorized"
    std::string model;  // "SM S928B"
};

/// $LOWERDECK_ADB if that is set; otherwise the one on the PATH or in Android's SDK.
Result<Path> findAdb();

/// Reads the output of `adb devices -l`.
std::vector<AdbEntry> parseAdbDevices(std::string_view text);
Result<std::vector<AdbEntry>> listAdbDevices(const AdbServer& server, const std::stop_token& stop);
/// Fails, saying how to mend it, unless the phone takes commands.
Result<void> requireUsable(const AdbEntry& entry);

/// The serial of a phone that is ready: the one named, or the only one if `serial` is empty. One
/// that is named as HOST:PORT is connected if need be.
Result<std::string> reachPhone(const AdbServer& server, const std::string& serial,
                               const std::stop_token& stop);

/// Several threads may use it at once. A command's processes on the phone end with the call.
std::unique_ptr<Transport> adbTransport(AdbServer server, std::string serial);

}  // namespace lowerdeck
