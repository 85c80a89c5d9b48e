// translations: all
#include <algorithm>

#include "compiler_core/backends/cortex_m/backend.h"
#include "compiler_core/backends/cpu/cpu_backend.h"
#include "compiler_core/backends/ethos_u/backend.h"
#include "compiler_core/backends/ethos_u/payload.h"
#include "compiler_core/backends/ethos_u/tosa_file.h"
#include "compiler_core/backends/ethos_u/vela.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::ethos_u {
namespace {

/// The names are those of Vela's Arm/vela.ini, and the defaults are ExecuTorch's.
struct Series {
    int number;
    Chip chip;
    std::vector<int> sizes;  // multiply-accumulates a cycle
    std::vector<std::string> systems;
    std::string defaultSystem;
    std::string defaultMemory;
};

std::vector<Series> allSeries() {
    return {{55,
             Chip::U55,
             {32, 64, 128, 256},
             {"Ethos_U55_Deep_Embedded", "Ethos_U55_High_End_Embedded"},
             "Ethos_U55_High_End_Embedded",
             "Shared_Sram"},
            {65,
             Chip::U55,
             {256, 512},
             {"Ethos_U65_Embedded", "Ethos_U65_Mid_End", "Ethos_U65_High_End",
              "Ethos_U65_Client_Server"},
             "Ethos_U65_High_End",
             "Dedicated_Sram_384KB"},
            {85,
             Chip::U85,
             {128, 256, 512, 1024, 2048},
             {"Ethos_U85_SYS_Flash_Low", "Ethos_U85_SYS_Flash_High", "Ethos_U85_SYS_DRAM_Low",
              "Ethos_U85_SYS_DRAM_Mid", "Ethos_U85_SYS_DRAM_High"},
             "Ethos_U85_SYS_DRAM_Mid",
             "Sram_Only"}};
}

std::vector<TargetOption> optionsOf(const Series& series) {
    std::vector<std::string> memories{"Sram_Only", "Shared_Sram"};
    // A U55 cannot write through its second port.
    if (series.number != 55) {
        memories.insert(memories.end(), {"Dedicated_Sram", "Dedicated_Sram_256KB",
                                         "Dedicated_Sram_384KB", "Dedicated_Sram_512KB"});
    }
    std::vector<TargetOption> options{
        {"system_config", "System config",
         "The clock and the memories' speeds, which Vela schedules and estimates for.",
         series.systems, series.defaultSystem},
        {"memory_mode", "Memory mode",
         "Where weights and activations lie. It must match the board's firmware.", memories,
         series.defaultMemory},
        {"vela_flags", "Extra Vela flags",
         "Such as --optimise Size, or a board's own --config, --system-config and --memory-mode."},
        {"verify",
         "Verify commands",
         "Simulates Vela's commands, and checks them against the TOSA that it was given.",
         {"on", "off"},
         "on"}};
    if (series.chip == Chip::U85) options.push_back(cortex_m::directDriveOption());
    return options;
}

Result<SimulatorSetup> setUpReferenceModel(const Toolbox& tools, const OptionValues& /*options*/) {
    const Path plugin = LD_TRY(tools.plugin("tosa"));
    // Samples are spread over the cores, which keeps them busier than its own threads do.
    return SimulatorSetup{{plugin}, {{"OMP_NUM_THREADS", "1"}}};
}

Result<SimulatorSetup> setUpSimulator(const Toolbox& tools, const OptionValues& /*options*/) {
    return SimulatorSetup{{LD_TRY(tools.plugin("ethos_u"))}};
}

/// The value of one of the flags that Vela compiled the delegate with.
std::string compileFlag(const StoredDelegate& delegate, std::string_view name) {
    const auto flags = delegate.compileSpecs.find("compile_flags");
    if (flags == delegate.compileSpecs.end()) return {};
    std::string text(flags->second.text());
    std::ranges::replace(text, '=', ' ');
    const std::vector<std::string_view> words = split(text, ' ');
    const auto found = std::ranges::find(words, name);
    return words.end() - found >= 2 ? std::string(found[1]) : std::string();
}

/// Another tool's program does not say what it uses, so it gets all that Vela was allowed.
std::size_t fastScratchOf(const StoredDelegate& delegate, const std::string& mode) {
    if (!contains(mode, "Dedicated_Sram")) return 0;
    const auto spec = delegate.compileSpecs.find(fastScratchSpec);
    const std::string stated = spec != delegate.compileSpecs.end()
                                   ? std::string(spec->second.text())
                                   : compileFlag(delegate, "--arena-cache-size");
    const std::string named = mode.substr(mode.rfind('_') + 1);
    return parsedAmount(stated).value_or(parsedAmount(named).value_or(384 << 10));
}

std::optional<DeviceNeeds> deviceNeeds(const StoredDelegate& delegate) {
    if (delegate.id == tosaDelegate) return DeviceNeeds{.operatingSystem = true};
    if (delegate.id != ethosUDelegate) return {};
    const std::string mode = compileFlag(delegate, "--memory-mode");
    const auto flags = delegate.compileSpecs.find("compile_flags");
    const bool isForLinux = flags != delegate.compileSpecs.end() &&
                            contains(flags->second.text(), "--separate-io-regions");
    return DeviceNeeds{.operatingSystem = isForLinux,
                       .target = compileFlag(delegate, "--accelerator-config"),
                       .memoryMode = mode,
                       .fastScratchBytes = fastScratchOf(delegate, mode),
                       .programInRam = mode == "Sram_Only"};
}

}  // namespace

std::string optionOf(const Recipe& recipe, std::string_view name) {
    for (const Series& series : allSeries()) {
        if (lowered(recipe.target).starts_with(fmt::format("ethos-u{}-", series.number)))
            return lowerdeck::optionOf(optionsOf(series), recipe, name);
    }
    return {};
}

Family family() {
    const std::vector precisions{schemes::a8w8, schemes::a16w8};
    Family family{.readers = {{ethosUDelegate, "ethos-u", readPayload}},
                  .simulators = {{tosaDelegate, "the TOSA reference model", setUpReferenceModel},
                                 {ethosUDelegate, "the Ethos-U simulator", setUpSimulator}},
                  .sources = {{"tosa", readSource}},
                  .deviceNeeds = deviceNeeds};
    for (const Series& series : allSeries()) {
        for (const int size : series.sizes) {
            family.targets.push_back({fmt::format("ethos-u{}-{}", series.number, size),
                                      fmt::format("Ethos-U{}-{}", series.number, size),
                                      {&backendFor(series.chip), &cpuBackend()},
                                      "Arm",
                                      precisions,
                                      optionsOf(series)});
            Target& target = family.targets.back();
            target.compressesWeights = true;
            target.skipsSparseWeights = series.chip == Chip::U85;
            target.fusions = {Fusions::Functions::Tables, /*norms=*/true, /*masks=*/true};
            // Fitted to Vela's cycles for the layers of MobileNets on an Ethos-U85-256.
            const Roofline npu{.macsPerCycle = static_cast<double>(size),
                               .perElement = 64,
                               .perWeight = 18,
                               .perDepthwise = 9,
                               .callCycles = 5000};
            target.speed = {.clockHz = 500e6, .npu = npu, .vendorEstimates = true};
            // A U65 sits beside a Cortex-M33.
            cortex_m::addKernels(
                target, series.number == 65 ? cortex_m::Firmware::Dsp : cortex_m::Firmware::Helium);
        }
    }
    family.targets.push_back({"tosa",
                              "TOSA",
                              {&backendFor(Chip::AnyTosa), &cpuBackend()},
                              "Arm",
                              {schemes::fp32, schemes::a8w8, schemes::a16w8}});
    family.targets.back().fusions = family.targets.front().fusions;
    return family;
}

}  // namespace lowerdeck::ethos_u
