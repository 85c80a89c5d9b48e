// translations: all
#include "compiler_core/backends/cortex_m/backend.h"
#include "compiler_core/backends/cpu/cpu_backend.h"
#include "compiler_core/backends/neutron/backend.h"
#include "compiler_core/backends/neutron/options.h"
#include "compiler_core/backends/neutron/payload.h"

namespace lowerdeck::neutron {
namespace {

Result<SimulatorSetup> setUpLiteRt(const Toolbox& tools, const OptionValues& /*options*/) {
    const Path library = LD_TRY(tools.find("litert", "LiteRT")) / "ai_edge_litert/libLiteRt.so";
    const Path plugin = LD_TRY(tools.plugin("litert"));
    return SimulatorSetup{{plugin}, {{"LOWERDECK_LITERT", library}}};
}

}  // namespace

Family family() {
    // NXP gives 41.6 GOPS at 325 MHz. The rest supposes 8 bytes a cycle to its memory.
    const Roofline npu{.macsPerCycle = 64,
                       .perElement = 16,
                       .perWeight = 8,
                       .perDepthwise = 4,
                       .callCycles = 5000};
    Target target{.name = "imxrt700",
                  .title = "i.MX RT700",
                  .backends = {&backend(), &cpuBackend()},
                  .family = "NXP Neutron",
                  .precisions = {schemes::a8w8},
                  .options = targetOptions(),
                  .fusions = {.functions = Fusions::Functions::Fitted},
                  .speed = {.clockHz = 325e6, .npu = npu}};
    cortex_m::addKernels(target, cortex_m::Firmware::WithoutKernels);
    return {.targets = {target},
            .readers = {{backendId, "neutron", readPayload}},
            .simulators = {{simulatorId, "LiteRT's reference kernels", setUpLiteRt}},
            .sources = {{"tflite", readSource}}};
}

}  // namespace lowerdeck::neutron
