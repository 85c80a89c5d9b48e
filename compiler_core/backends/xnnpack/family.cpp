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
    Target& half = processors.targets.emplace_back(processors.targets.front());
    half.name = halfTarget;
    half.title = "XNNPACK in fp16";
    half.precisions = {schemes::fp32};
    half.floatIsHalf = true;
    for (Target& target : processors.targets) target.anyProcessor = true;
    appendRange(processors.targets.front().precisions,
                std::array{schemes::dynamicInt8, schemes::dynamicInt4, schemes::int8Weights});
    return processors;
}

}  // namespace lowerdeck::xnnpack
