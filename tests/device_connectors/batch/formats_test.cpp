#include <gmock/gmock.h>

#include "device_connectors/batch/runner_scripts.h"
#include "device_connectors/formats/elf_file.h"
#include "device_connectors/registry/connectors.h"
#include "device_connectors/transport/adb.h"
#include "tests/device_connectors/batch/rigs/loopback_phone.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(AdbListing, HasEveryStateAndSerialsWithBlanks) {
    const auto entries = parseAdbDevices(
        "* daemon started successfully\nList of devices attached\r\n"
        "R5CX1234               device usb:1-4 product:e3q model:SM_S928B device:e3q\r\n"
        "adb-1f (2)._adb-tls-connect._tcp offline transport_id:3\n"
        "0a1b                   unauthorized usb:1-2\n"
        "9z                     no permissions (user in plugdev group); see [...] usb:1-3\n\n");
    ASSERT_EQ(entries.size(), 4);
    EXPECT_EQ(entries[0].serial, "R5CX1234");
    EXPECT_EQ(entries[0].model, "SM S928B");
    EXPECT_TRUE(requireUsable(entries[0]));
    EXPECT_EQ(entries[1].serial, "adb-1f (2)._adb-tls-connect._tcp");
    EXPECT_THAT(errorOf(requireUsable(entries[1])), HasSubstr("'offline'"));
    EXPECT_THAT(errorOf(requireUsable(entries[2])), HasSubstr("accept USB debugging"));
    EXPECT_THAT(errorOf(requireUsable(entries[3])), HasSubstr("udev"));
}

TEST(AdbListing, IsEmptyWithNoClient) {
    const Connector& adb = *must(connectorOf({.url = "adb://"}));
    EXPECT_THAT(must(adb.discover({}, {})), testing::IsEmpty());
    EXPECT_EQ(adb.check({}).at(0).state, Finding::State::Absent);
    EXPECT_EQ(must(openDevice("adb://1f"))->probe({}).error().kind, ErrorKind::MissingTool);
}

TEST(RunnerLog, GivesEachRunsTimeAndNoTotal) {
    const batch::LoggedTimes qnn = batch::timesIn(
        "I 00:00:00.41 executorch:qnn_executor_runner.cpp:571] 4 inference took 6.0 ms, avg "
        "1.500000 ms\n"
        "I 00:00:00.42 executorch:qnn_executor_runner.cpp:620] Total 1 inference took 6.0 ms, avg "
        "6.0 ms\n");
    EXPECT_THAT(qnn.each, ElementsAre(1500us));
    const batch::LoggedTimes portable = batch::timesIn(
        "Resetting threadpool with num threads = 6\nIteration 1 of 2: 3.250000 ms\r\n"
        "Iteration 2 of 2: 0.750000 ms\nModel executed successfully 2 time(s) in 4.000000 ms.\n");
    EXPECT_THAT(portable.each, ElementsAre(3250us, 750us));
    EXPECT_EQ(portable.mean, 2ms);
    EXPECT_EQ(portable.threads, 6);
}

TEST(RunnerLog, NamesTheFirstCause) {
    EXPECT_EQ(batch::runnerFailure("it", 134,
                                   "I 0 x.cpp:1] ignoring error from set_output_data_ptr()\n"
                                   "E 0 method.cpp:88] Backend VulkanBackend is not registered.\n"
                                   "F 0 x.cpp:2] Loading of method forward failed\n")
                  .message(),
              "it failed: Backend VulkanBackend is not registered.");
    EXPECT_EQ(batch::runnerFailure("it", 139, "").message(), "it crashed (Segmentation fault)");
    EXPECT_THAT(
        batch::runnerFailure("it", 134, "<E> Using newer context binary on old SDK\n").message(),
        HasSubstr("older than the SDK"));
}

TEST(Pinning, IsAMaskOfAnyWidth) {
    EXPECT_THAT(batch::pinnedTo({4, 5, 6, 7}), ElementsAre("taskset", "f0"));
    EXPECT_THAT(batch::pinnedTo({0, 2, 64}), ElementsAre("taskset", "10000000000000005"));
}

TEST(BatchFiles, AreRefusedWhenCutShort) {
    const batch::Files files{{"a", Bytes::zeros(513)}, {"b", Bytes()}};
    const Bytes tar = must(batch::writeTar(files));
    EXPECT_TRUE(must(batch::readTar(tar)) == files);
    for (std::size_t size = 0; size < tar.size() - 512; size += 97)
        EXPECT_FALSE(batch::readTar(tar.slice(0, size)));
    EXPECT_FALSE(batch::readTar(tar.slice(0, 3 * 512)));  // between two members
    EXPECT_EQ(batch::checksumLine(Bytes::own(std::string("123456789"))), "930766865 9");
    const Bytes program = must(readFile(standIn("fvp")));
    EXPECT_THAT(must(ElfFile::parse(program)).libraries, testing::Contains("libc.so.6"));
    for (const std::size_t size : {std::size_t{3}, std::size_t{40}, program.size() - 1}) {
        EXPECT_FALSE(ElfFile::parse(program.slice(0, size)));
    }
}

}  // namespace
}  // namespace lowerdeck::test
