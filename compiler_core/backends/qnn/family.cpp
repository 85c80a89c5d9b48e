// translations: all
#include "compiler_core/backends/cpu/cpu_backend.h"
#include "compiler_core/backends/qnn/backend.h"
#include "compiler_core/backends/qnn/chips.h"
#include "compiler_core/backends/qnn/libraries.h"
#include "compiler_core/backends/qnn/options.h"
#include "compiler_core/backends/qnn/payload.h"
#include "compiler_core/backends/qnn/request.h"
#include "compiler_core/backends/xnnpack/backend.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::qnn {
namespace {

/// On x86, ExecuTorch's own QNN back end finds a libQnnHtp.so that emulates the HTP.
Result<SimulatorSetup> setUpEmulator(const Toolbox& tools, const OptionValues& /*options*/) {
    const Libraries libraries = LD_TRY(findLibraries(tools));
    const Path backend = tools.runtime / "lib/libexecutorch_backend_qnn.so";
    LD_TRY_IN(fail("this ExecuTorch has no QNN back end"), requireReadableFile(backend));
    return SimulatorSetup{{backend}, {{"LD_LIBRARY_PATH", libraries.searchPath()}}};
}

/// Qualcomm gives rates for a few chips only, so each generation has those of one of them. The
/// clock is nominal: it only turns those rates into cycles.
Speed speedOf(const Chip& chip) {
    struct Rates {
        int architecture;
        double tops;
        double gigabytesPerSecond;
    };
    constexpr std::array published{Rates{68, 12, 25.6}, Rates{73, 45, 67}, Rates{81, 80, 85}};
    Rates rates = published.front();
    for (const Rates& each : published) {
        if (each.architecture <= chip.architecture) rates = each;
    }
    const double macs = 500 * rates.tops;
    constexpr double vectorBytes = 128;
    return {.clockHz = 1e9,
            .npu = {.macsPerCycle = macs,
                    .perElement = macs / vectorBytes,
                    .perWeight = macs / rates.gigabytesPerSecond,
                    .perDepthwise = 32,
                    .callCycles = 2e5},
            .processor = {.macsPerCycle = 128,
                          .perElement = 32,
                          .perWeight = 8,
                          .perDepthwise = 4,
                          .callCycles = 1e4}};
}

std::optional<DeviceNeeds> deviceNeeds(const StoredDelegate& delegate) {
    if (delegate.id != delegateId) return {};
    DeviceNeeds needs{.operatingSystem = true};
    if (const auto version = qairtVersionIn(delegate.payload.text()))
        needs.sdk = {"QNN", "QAIRT", toString(*version)};
    return needs;
}

}  // namespace

Family family() {
    Family qualcomm{.readers = {{delegateId, "qnn", readPayload}},
                    .simulators = {{delegateId, "Qualcomm's HTP emulator", setUpEmulator}},
                    .sources = {{"qnn", readSource}},
                    .trace = traceReader(),
                    .deviceNeeds = deviceNeeds};
    for (const Chip& chip : chips()) {
        qualcomm.targets.push_back(
            {.name = lowered(chip.name),
             .title = fmt::format("{} (HTP V{})", chip.name, chip.architecture),
             .backends = {&backend(), &xnnpack::backend(), &cpuBackend()},
             .family = "Qualcomm HTP",
             .precisions = chip.precisions(),
             .options = targetOptions(),
             .floatIsHalf = chip.hasFp16,
             .fusions = {Fusions::Functions::Fitted, /*norms=*/!chip.hasFp16, /*masks=*/true},
             .speed = speedOf(chip)});
    }
    return qualcomm;
}

}  // namespace lowerdeck::qnn
