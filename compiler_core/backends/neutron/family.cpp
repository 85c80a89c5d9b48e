#include "compiler_core/backends/neutron/family.h"

#include "compiler_core/backends/api/switches.h"
#include "compiler_core/backends/cpu/cpu_backend.h"
#include "compiler_core/backends/neutron/neutron_backend.h"
#include "compiler_core/backends/neutron/payload.h"
#include "compiler_core/backends/neutron/sdk.h"
#include "compiler_core/backends/neutron/source_reader.h"

namespace lowerdeck::neutron {
namespace {

Result<SimulatorSetup> setUpLiteRt(const Toolbox& tools) {
    const Path library = LD_TRY(tools.find("litert", "LiteRT")) / "ai_edge_litert/libLiteRt.so";
    const Path plugin = LD_TRY(tools.plugin("litert"));
    return SimulatorSetup{{plugin}, {{"LOWERDECK_LITERT", library}}};
}

}  // namespace

Family family() {
    const Target target{
        .name = "imxrt700",
        .title = "i.MX RT700",
        .backends = {&backend(), &cpuBackend()},
        .family = "NXP Neutron",
        .precisions = {schemes::a8w8},
        .options = {
            switchOption(
                fetchOption, "Fetch constants to SRAM",
                "For weights that stay in flash. The firmware must be built with EXTERNAL_MEM."),
            switchOption(
                kernelSelectionOption, "Dump kernel selection code",
                "Adds a C file to the intermediates, with which the firmware links only the "
                "kernels that the model uses."),
            switchOption(profilingOption, "Profiling",
                         "Makes the NPU time each of its kernels, for ETDump traces.")}};
    return {.targets = {target},
            .readers = {{backendId, "neutron", readPayload}},
            .simulators = {{simulatorId, "LiteRT's reference kernels", setUpLiteRt}},
            .sources = {{"tflite", readSource}}};
}

}  // namespace lowerdeck::neutron
