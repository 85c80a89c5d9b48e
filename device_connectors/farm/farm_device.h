#pragma once

#include "device_connectors/device.h"
#include "device_connectors/farm/lease.h"

namespace lowerdeck::farm {

struct FarmSettings {
    PlaceQuery query;
    std::size_t maxBoards = 0;        // 0 is all that are free
    std::chrono::seconds wait{3600};  // for the first
    std::chrono::seconds hold{30};    // after a call, in case another follows
    DeviceInfo described;
    std::function<Result<std::unique_ptr<Device>>(const Place& place)> open;
};

/// The matching boards of a farm as one device. They share a job's samples, and what a lost one
/// had left goes to the others. A failure or Cancel releases them at once.
std::unique_ptr<Device> openFarmDevice(FarmSettings settings);

}  // namespace lowerdeck::farm
