#include "device_connectors/resident/system_files.h"

#include <algorithm>
#include <array>
#include <set>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

constexpr std::string_view cpuFolder = "/sys/devices/system/cpu/cpu";

std::string textAt(const SystemFiles& files, const std::string& path) {
    const auto found = files.find(path);
    return found == files.end() ? std::string() : found->second;
}

std::optional<std::int64_t> numberAt(const SystemFiles& files, const std::string& path,
                                     int base = 10) {
    return toNumber<std::int64_t>(textAt(files, path), base);
}

/// The folders that hold a file of this name. Cores outside `cores` are left out, if any are given.
std::vector<std::string> foldersWith(const SystemFiles& files, std::string_view name,
                                     const std::vector<int>& cores = {}) {
    std::vector<std::string> folders;
    for (const auto& [path, text] : files) {
        if (!path.ends_with(name)) continue;
        const auto isOfCore = [&path = path](int core) {
            return path.starts_with(fmt::format("{}{}/", cpuFolder, core));
        };
        if (!cores.empty() && std::ranges::none_of(cores, isOfCore)) continue;
        folders.push_back(path.substr(0, path.size() - name.size()));
    }
    return folders;
}

std::optional<double> highestMhz(const SystemFiles& files, const std::string& name,
                                 const std::vector<int>& cores) {
    std::optional<double> highest;
    for (const std::string& folder : foldersWith(files, name, cores)) {
        if (const auto kilohertz = numberAt(files, folder + name)) {
            highest = std::max(highest.value_or(0), *kilohertz / 1000.0);
        }
    }
    return highest;
}

std::optional<double> hottest(const SystemFiles& files) {
    std::optional<double> celsius;
    for (const std::string& zone : foldersWith(files, "/temp")) {
        // Phones list currents, voltages and fixed thresholds as thermal zones too.
        const std::string type = lowered(textAt(files, zone + "/type"));
        const auto mentions = [&](const char* word) { return contains(type, word); };
        if (std::ranges::any_of(std::array{"bcl", "ibat", "vbat", "trip", "lmh"}, mentions))
            continue;
        const double reading = numberAt(files, zone + "/temp").value_or(0) / 1000.0;
        if (reading >= 1 && reading < 150) celsius = std::max(celsius.value_or(0), reading);
    }
    return celsius;
}

std::string throttlingIn(const SystemFiles& files, const std::vector<int>& cores) {
    for (const std::string& folder : foldersWith(files, "/scaling_max_freq", cores)) {
        const auto allowed = numberAt(files, folder + "/scaling_max_freq");
        const auto highest = numberAt(files, folder + "/cpuinfo_max_freq");
        if (allowed && highest && *allowed < *highest) {
            return fmt::format("the clock was held to {} of {} MHz", *allowed / 1000,
                               *highest / 1000);
        }
    }
    for (const std::string& folder : foldersWith(files, "/cur_state")) {
        const std::string type = lowered(textAt(files, folder + "/type"));
        const bool slowsCores = contains(type, "cpufreq") || type == "processor";
        if (slowsCores && numberAt(files, folder + "/cur_state").value_or(0) > 0) {
            return "the system slowed the cores to cool them";
        }
    }
    constexpr std::int64_t happeningNow = 0xF;  // the higher bits tell of any time since the boot
    bool alarmed = false;
    for (const std::string& folder : foldersWith(files, "/get_throttled"))
        alarmed |= (numberAt(files, folder + "/get_throttled", 16).value_or(0) & happeningNow) != 0;
    for (const std::string& folder : foldersWith(files, "/in0_lcrit_alarm"))
        alarmed |= textAt(files, folder + "/in0_lcrit_alarm") == "1";
    if (alarmed) return "the firmware reports heat or low voltage";
    return {};
}

std::string throttlingBetween(const SystemFiles& before, const SystemFiles& after,
                              const std::vector<int>& cores) {
    const std::string counter = "/core_throttle_count";
    for (const std::string& folder : foldersWith(before, counter, cores)) {
        if (numberAt(after, folder + counter) > numberAt(before, folder + counter)) {
            return "the processor slowed itself to cool down";
        }
    }
    const std::string atTheEnd = throttlingIn(after, cores);
    return atTheEnd.empty() ? throttlingIn(before, cores) : atTheEnd;
}

}  // namespace

Result<std::vector<int>> parseCores(std::string_view text) {
    constexpr int maxCores = 1024;
    std::set<int> cores;
    for (const std::string_view part : split(text, ',')) {
        const std::vector<std::string_view> ends = split(part, '-');
        const auto first = toNumber<int>(trimmed(ends.front()));
        const auto last = toNumber<int>(trimmed(ends.back()));
        if (ends.size() > 2 || !first || !last || *last < *first || *last >= maxCores) {
            return fail("'{}' is no list of cores, such as 4-7 or 0,2", text);
        }
        for (int core = *first; core <= *last; ++core) cores.insert(core);
    }
    return std::vector(cores.begin(), cores.end());
}

const std::vector<std::string>& descriptionPatterns() {
    static const std::vector<std::string> patterns{"/proc/meminfo", "/proc/device-tree/compatible"};
    return patterns;
}

void describeSystem(const SystemFiles& files, DeviceInfo& info) {
    // From the board to its chip: "raspberrypi,5-model-b", "brcm,bcm2712".
    const std::string compatible = textAt(files, "/proc/device-tree/compatible");
    for (const std::string_view entry : split(compatible, '\0')) {
        if (!entry.empty()) info.chip = split(entry, ',').back();
    }
    const std::string memory = textAt(files, "/proc/meminfo");
    std::size_t free = 0;
    for (const std::string_view line : split(memory, '\n')) {
        if (!line.starts_with("MemAvailable:") && !line.starts_with("SwapFree:")) continue;
        free += leadingNumber(line.substr(line.find(':') + 1)).value_or(0) * 1024;
    }
    info.memoryBytes = info.storageBytes = free;  // our runner holds the program in memory too
}

const std::vector<std::string>& conditionPatterns() {
    const auto ofCores = [](const char* file) {
        return fmt::format("{}[0-9]*/{}", cpuFolder, file);
    };
    static const std::vector<std::string> patterns{
        ofCores("cpufreq/scaling_cur_freq"),  // first, before the cores have slowed down
        ofCores("cpufreq/scaling_governor"),
        ofCores("cpufreq/scaling_max_freq"),
        ofCores("cpufreq/cpuinfo_max_freq"),
        ofCores("thermal_throttle/core_throttle_count"),
        "/sys/class/thermal/thermal_zone*/temp",
        "/sys/class/thermal/cooling_device*/cur_state",
        "/sys/class/thermal/*/type",
        "/sys/devices/platform/soc*/*firmware/get_throttled",  // Raspberry Pis
        "/sys/class/hwmon/*/in0_lcrit_alarm"};
    return patterns;
}

Result<SystemFiles> readConditionFiles(Transport& transport, const std::stop_token& stop,
                                       const std::string& root) {
    const std::string script =
        fmt::format(R"(cd "$1/" && for f in .{}; do read -r v 2>/dev/null <"$f" && )"
                    R"(echo "${{f#.}}=$v"; done; exit 0)",
                    joined(conditionPatterns(), " ."));
    return parseAssignments(LD_TRY(transport.run(transport.script(script, {root}), stop)).output);
}

SystemFiles parseAssignments(std::string_view text) {
    SystemFiles files;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t equals = line.find('=');
        if (equals == std::string_view::npos) continue;
        files[std::string(line.substr(0, equals))] = trimmed(line.substr(equals + 1));
    }
    return files;
}

std::optional<Conditions> conditionsOf(const SystemFiles& before, const SystemFiles& after,
                                       const std::string& cores) {
    const Result<std::vector<int>> parsed = parseCores(cores);
    const std::vector<int> pinned = parsed ? *parsed : std::vector<int>();
    std::set<std::string> governors;
    for (const std::string& folder : foldersWith(after, "/scaling_governor", pinned)) {
        governors.insert(after.at(folder + "/scaling_governor"));
    }
    Conditions conditions{.governor = joined(std::vector(governors.begin(), governors.end())),
                          .cores = cores,
                          .clockMhz = highestMhz(after, "/scaling_cur_freq", pinned),
                          .highestClockMhz = highestMhz(after, "/cpuinfo_max_freq", pinned),
                          .celsiusBefore = hottest(before),
                          .celsiusAfter = hottest(after),
                          .throttling = throttlingBetween(before, after, pinned)};
    if (conditions == Conditions()) return std::nullopt;
    return conditions;
}

}  // namespace lowerdeck
