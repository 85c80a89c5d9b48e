#pragma once

#include "compiler_core/builder/build.h"
#include "device_connectors/device.h"

namespace lowerdeck {

/// A build on a device that is known to run it, for further jobs.
struct Deployed {
    Device& device;
    Job job;
    const Build& build;

    /// An untimed job whose samples run one after another.
    [[nodiscard]] Job inTurn(std::size_t samples) const {
        Job next = job;
        next.sampleCount = samples;
        next.inTurn = true;
        next.timedRuns = next.tracedRuns = 0;
        next.onStep = {};
        return next;
    }
};

}  // namespace lowerdeck
