// translations: all
#include "compiler_core/backends/cpu/cpu_backend.h"
#include "compiler_core/backends/xnnpack/backend.h"
#include "compiler_core/backends/xnnpack/payload.h"

namespace lowerdeck::xnnpack {
namespace {

std::optional<DeviceNeeds> deviceNeeds(const StoredDelegate& delegate) {
    if (delegate.id != delegateId) return {};
    return DeviceNeeds{.operatingSystem = true};
}

}  // namespace

Family family() {
    Family processors{.targets = {{"xnnpack", "XNNPACK", {&backend(), &cpuBackend()}, "Processors"},
                                  {"cpu", "CPU kernels", {&cpuBackend()}, "Processors"}},
                      .readers = {{delegateId, "xnnpack", readPayload}},
                      .deviceNeeds = deviceNeeds};
    for (Target& target : processors.targets) target.anyProcessor = true;
    appendRange(processors.targets.front().precisions,
                std::array{schemes::dynamicInt8, schemes::dynamicInt4, schemes::int8Weights});
    return processors;
}

}  // namespace lowerdeck::xnnpack
