#pragma once

#include "device_connectors/transport/transport.h"

namespace lowerdeck::batch {

/// What a phone, or a Linux board with adb, tells of itself. Empty or 0 where it does not.
struct PhoneFacts {
    std::string model;
    std::string chip;  // "SM8650", "Tensor G3"
    std::string chipMaker;
    std::vector<std::string> abis;  // "arm64-v8a"
    int cores = 0;
    std::size_t availableMemory = 0;
    std::size_t freeSpace = 0;  // where our folder is, or will be
};

/// It writes nothing on the phone.
Result<PhoneFacts> askPhone(Transport& transport, const DevicePath& folder,
                            std::chrono::milliseconds timeout, const std::stop_token& stop);

}  // namespace lowerdeck::batch
