#pragma once

#include "device_connectors/bare_metal/gdb_device.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

/// An int8 build for the kernels of Arm's firmware.
Recipe firmwareRecipe();

/// A model from the text form, with random numbers in all its constants.
Model modelWithRandomWeights(std::string_view text);

/// The names of a plan's kernels, one for each call.
std::vector<std::string> kernelsOf(const Plan& plan);

/// Arm's firmware in QEMU.
class Corstone {
public:
    struct Run {
        Samples outputs;
        double instructions = 0;  // for the first sample
        std::string log;
    };

    /// False where QEMU or the firmware is not installed, except in CI.
    static bool isExpected();

    explicit Corstone(bare_metal::InstructionCounter::Sink takeCallCount = {});

    [[nodiscard]] const DeviceInfo& info() const { return info_; }
    Run run(const Plan& plan, const Samples& inputs);

private:
    std::unique_ptr<Device> device_;
    DeviceInfo info_;
};

}  // namespace lowerdeck::test
