// translations: all
#include "compiler_core/backends/neutron/options.h"

namespace lowerdeck::neutron {

const std::vector<TargetOption>& targetOptions() {
    static const std::vector<TargetOption> options{
        switchOption(
            fetchOption, "Fetch constants to SRAM",
            "For weights that stay in flash. The firmware must be built with EXTERNAL_MEM."),
        switchOption(kernelSelectionOption, "Dump kernel selection code",
                     "Adds a C file to the intermediates, with which the firmware links only the "
                     "kernels that the model uses."),
        switchOption(profilingOption, "Profiling",
                     "Makes the NPU time each of its kernels, for ETDump traces.")};
    return options;
}

bool isOn(const Recipe& recipe, std::string_view option) {
    return optionOf(targetOptions(), recipe, option) == "true";
}

}  // namespace lowerdeck::neutron
