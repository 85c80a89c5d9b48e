#pragma once

#include "device_connectors/runner/plugins/ethos_u/npu/memory.h"

namespace lowerdeck::npu {

struct Chip {
    bool isU85 = false;  // the others differ only in their sizes
    int macs = 0;
    int weightDecoders = 1;  // of a U85
    std::int64_t internalBytes =
        0;  // a U55's shared RAM or a U85's table RAM, which end in the tables
};

/// What Vela hands the NPU's driver: the chip that it compiled for, and the commands.
struct DriverPayload {
    Chip chip;
    ConstMemory commands;
};

DriverPayload readDriverPayload(ConstMemory bytes);

}  // namespace lowerdeck::npu
