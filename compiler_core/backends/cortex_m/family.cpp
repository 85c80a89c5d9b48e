// translations: all
#include "compiler_core/backends/cortex_m/backend.h"
#include "compiler_core/backends/cortex_m/instruction_count.h"
#include "compiler_core/backends/cortex_m/signatures.h"
#include "compiler_core/backends/cpu/cpu_backend.h"

namespace lowerdeck::cortex_m {
namespace {

std::vector<TargetOption> makeOptions(Firmware usual) {
    std::vector<std::string> releases{"runtime"};
    releases.insert(releases.end(), releaseNames.begin(), releaseNames.end());
    return {{std::string(kernelsOption), "Cortex-M kernels",
             "The ExecuTorch release that the firmware was built with. Choosing a board sets it.",
             releases, usual == Firmware::WithoutKernels ? "none" : "runtime"},
            switchOption(heliumOption, "Helium",
                         "The firmware is built for the vector extension of a Cortex-M55 or M85.",
                         usual == Firmware::Helium)};
}

Result<SimulatorSetup> setUpKernels(const Toolbox& tools, const OptionValues& options) {
    const auto helium = options.find(std::string(heliumOption));
    const bool isScalar = helium != options.end() && helium->second == "false";
    const Path plugin = LD_TRY(tools.plugin("cortex_m"));
    return SimulatorSetup{{plugin}, {{"LOWERDECK_HELIUM", isScalar ? "0" : "1"}}};
}

}  // namespace

const std::vector<TargetOption>& optionsFor(Firmware usual) {
    static const std::array all{makeOptions(Firmware::Helium), makeOptions(Firmware::Dsp),
                                makeOptions(Firmware::WithoutKernels)};
    return all.at(static_cast<std::size_t>(usual));
}

const TargetOption& directDriveOption() {
    static const TargetOption option =
        switchOption("direct_drive", "Direct drive",
                     "Linux drives the NPU, and not a Cortex-M's firmware.", false);
    return option;
}

void addKernels(Target& target, Firmware usual) {
    target.backends.insert(target.backends.end() - 1, &backendFor(usual));
    appendRange(target.options, optionsFor(usual));
    target.microcontroller = true;
    target.speed.kernelCycles = [](const Method& method, const Instruction& instruction,
                                   const OptionValues& options) {
        const bool logs = releaseNamed(options.at(std::string(kernelsOption))) == Release::V1Dot1;
        return instructionsOf(method, instruction,
                              options.at(std::string(heliumOption)) == "true") +
               (logs ? loggingOf(instruction) : 0);
    };
}

Family family() {
    struct Core {
        int number;
        Firmware firmware;
        double megahertz;  // of a common chip
    };
    Family family{.simulators = {{"cortex_m", "Lowerdeck's model of CMSIS-NN", setUpKernels}},
                  .requireKernels = requireKernels};
    for (const Core core :
         {Core{4, Firmware::Dsp, 120}, Core{7, Firmware::Dsp, 480}, Core{33, Firmware::Dsp, 160},
          Core{55, Firmware::Helium, 400}, Core{85, Firmware::Helium, 480}}) {
        Target target{.name = fmt::format("cortex-m{}", core.number),
                      .title = fmt::format("Cortex-M{}", core.number),
                      .backends = {&cpuBackend()},
                      .family = "Arm Cortex-M",
                      .precisions = {schemes::a8w8},
                      .fusions = {.functions = Fusions::Functions::Tables},
                      .speed = {.clockHz = core.megahertz * 1e6}};
        addKernels(target, core.firmware);
        family.targets.push_back(std::move(target));
    }
    return family;
}

}  // namespace lowerdeck::cortex_m
