// translations: all
#include "compiler_core/backends/cpu/cpu_backend.h"
#include "compiler_core/backends/neutron/backend.h"
#include "compiler_core/backends/neutron/options.h"
#include "compiler_core/backends/neutron/payload.h"

namespace lowerdeck::neutron {
namespace {

Result<SimulatorSetup> setUpLiteRt(const Toolbox& tools) {
    const Path library = LD_TRY(tools.find("litert", "LiteRT")) / "ai_edge_litert/libLiteRt.so";
    const Path plugin = LD_TRY(tools.plugin("litert"));
    return SimulatorSetup{{plugin}, {{"LOWERDECK_LITERT", library}}};
}

}  // namespace

Family family() {
    const Target target{.name = "imxrt700",
                        .title = "i.MX RT700",
                        .backends = {&backend(), &cpuBackend()},
                        .family = "NXP Neutron",
                        .precisions = {schemes::a8w8},
                        .options = targetOptions()};
    return {.targets = {target},
            .readers = {{backendId, "neutron", readPayload}},
            .simulators = {{simulatorId, "LiteRT's reference kernels", setUpLiteRt}},
            .sources = {{"tflite", readSource}}};
}

}  // namespace lowerdeck::neutron
