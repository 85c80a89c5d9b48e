#include "device_connectors/resident/resident_device.h"
#include "device_connectors/resident/system_files.h"
#include "device_connectors/transport/transport.h"
#include "tests/device_connectors/local_device_fixture.h"

namespace lowerdeck::test {
namespace {

const std::string little = "/sys/devices/system/cpu/cpu1/";
const std::string big = "/sys/devices/system/cpu/cpu10/";
const std::string thermal = "/sys/class/thermal/";

SystemFiles coolBoard() {
    return {{little + "cpufreq/scaling_governor", "powersave"},
            {little + "cpufreq/scaling_cur_freq", "600000"},
            {little + "cpufreq/scaling_max_freq", "1800000"},
            {little + "cpufreq/cpuinfo_max_freq", "1800000"},
            {big + "cpufreq/scaling_governor", "performance"},
            {big + "cpufreq/scaling_cur_freq", "2400000"},
            {big + "cpufreq/scaling_max_freq", "2400000"},
            {big + "cpufreq/cpuinfo_max_freq", "2400000"},
            {big + "thermal_throttle/core_throttle_count", "7"},
            {thermal + "thermal_zone0/type", "cpu-thermal"},
            {thermal + "thermal_zone0/temp", "41500"},
            {thermal + "thermal_zone1/type", "soc-trip0"},
            {thermal + "thermal_zone1/temp", "105000"},
            {thermal + "cooling_device0/type", "pwm-fan"},
            {thermal + "cooling_device0/cur_state", "3"},
            {thermal + "cooling_device1/type", "cpufreq-cpu0"},
            {thermal + "cooling_device1/cur_state", "0"},
            {"/sys/class/hwmon/hwmon3/in0_lcrit_alarm", "0"},
            {"/sys/devices/platform/soc/soc:firmware/get_throttled", "50000"}};
}

void writeBelow(const Path& root, const SystemFiles& files) {
    for (const auto& [path, text] : files) {
        const Path file = root.native() + path;
        create_directories(file.parent_path());
        must(writeFileAtomically(file, text + '\n'));
    }
}

std::string throttlingWith(const std::string& path, const std::string& text,
                           const std::string& cores = "") {
    SystemFiles after = coolBoard();
    after.at(path) = text;
    return conditionsOf(coolBoard(), after, cores).value().throttling;
}

TEST(Conditions, AreThoseOfThePinnedCores) {
    EXPECT_EQ(conditionsOf(coolBoard(), coolBoard(), ""),
              Conditions({"performance, powersave", "", 2400, 2400, 41.5, 41.5, ""}));
    EXPECT_EQ(conditionsOf(coolBoard(), coolBoard(), "0-1"),
              Conditions({"powersave", "0-1", 600, 1800, 41.5, 41.5, ""}));
    EXPECT_EQ(conditionsOf({}, {}, ""), std::nullopt);
}

TEST(Conditions, NameEachSignOfThrottling) {
    EXPECT_EQ(throttlingWith(big + "cpufreq/scaling_max_freq", "1500000"),
              "the clock was held to 1500 of 2400 MHz");
    EXPECT_EQ(throttlingWith(big + "cpufreq/scaling_max_freq", "1500000", "1"), "");
    EXPECT_EQ(throttlingWith(big + "thermal_throttle/core_throttle_count", "10"),
              "the processor slowed itself to cool down");
    EXPECT_EQ(throttlingWith(thermal + "cooling_device1/cur_state", "2"),
              "the system slowed the cores to cool them");
    EXPECT_EQ(throttlingWith("/sys/devices/platform/soc/soc:firmware/get_throttled", "50005"),
              "the firmware reports heat or low voltage");
    EXPECT_EQ(throttlingWith("/sys/class/hwmon/hwmon3/in0_lcrit_alarm", "1"),
              "the firmware reports heat or low voltage");
}

TEST(Conditions, AreReadThroughAShell) {
    const TemporaryFolder root;
    writeBelow(root.path(), coolBoard());
    EXPECT_EQ(must(readConditionFiles(*localTransport(), {}, root.path())), coolBoard());
}

TEST(Cores, AreListsAndRanges) {
    EXPECT_EQ(must(parseCores("6-7, 0,6")), std::vector({0, 6, 7}));
    for (const char* bad : {"", "7-4", "-1", "1-2-3", "big", "0,,1", "5000"}) {
        EXPECT_FALSE(parseCores(bad)) << bad;
    }
}

TEST_F(LocalDevice, RecordsHowTheBoardWarmedUpDuringTheJob) {
    const TemporaryFolder root;
    writeBelow(root.path(), coolBoard());
    writeBelow(root.path(),
               {{"/proc/meminfo", "MemTotal: 9 kB\nMemAvailable:  5 kB\nSwapFree: 1 kB"},
                {"/proc/device-tree/compatible", {"a,board\0brcm,bcm2712\0", 21}}});
    device = openResidentDevice(
        localTransport(),
        {.runner = [](const Progress&) { return Command{must(findLocalRunner())}; },
         .systemRoot = root.path()});
    const DeviceInfo info = must(device->probe({}));
    EXPECT_EQ(info.chip, "bcm2712");
    EXPECT_EQ(info.memoryBytes, 6 * 1024);

    Job job = jobFor(addMethod(), {{{1, 2}, {3, 4}}});
    job.onStep = [&](Step step) {
        if (step != Step::Run) return;
        writeBelow(root.path(), {{thermal + "thermal_zone0/temp", "85000"},
                                 {big + "cpufreq/scaling_max_freq", "1000000"}});
    };
    const Conditions conditions = run(job).conditions.value();
    EXPECT_EQ(conditions.celsiusBefore, 41.5);
    EXPECT_EQ(conditions.celsiusAfter, 85);
    EXPECT_EQ(conditions.throttling, "the clock was held to 1000 of 2400 MHz");
}

}  // namespace
}  // namespace lowerdeck::test
