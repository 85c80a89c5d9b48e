#pragma once

#include <memory>

#include "device_connectors/runner/plugins/ethos_u/npu/memory.h"

namespace lowerdeck::npu {

struct State;

/// Executes Vela's commands for an Ethos-U55, U65 or U85, one after another. It models what they
/// compute and which addresses they touch, and not their time or how they overlap.
class Npu {
public:
    Npu();
    ~Npu();

    /// `payload` is what the driver gets. Throws `Fault`.
    void run(ConstMemory payload, const Regions& regions);

private:
    std::unique_ptr<State> state_;
};

}  // namespace lowerdeck::npu
