#include "compiler_core/base/child_process.h"
#include "compiler_core/base/files.h"
#include "compiler_core/base/places.h"
#include "device_connectors/registry/connectors.h"
#include "tests/device_connectors/batch/jobs.h"
#include "tests/device_connectors/batch/rigs/installed_simulator.h"
#include "tests/device_connectors/batch/rigs/loopback_phone.h"

namespace lowerdeck::test {
namespace {

using testing::Contains;
using testing::Pair;
using VendorSimulators = BatchJobs;

TEST_F(VendorSimulators, FvpCountsTheCyclesOfTheProgramsNpuOnce) {
    const InstalledSimulator fvp("fvp://corstone-300");
    settings = fvp.settings;
    EXPECT_EQ(probe().simulator, "the Corstone-300 FVP");
    EXPECT_THAT(probe().targets,
                testing::AllOf(Contains("ethos-u55-32"), Not(Contains("ethos-u85-256"))));
    Job job = sums(5);
    job.facts.target = "ethos-u55-64";
    job.timedRuns = 10;
    const JobReport report = run(job);
    EXPECT_THAT(answers, ElementsAre(10, 11, 12, 13, 14));
    EXPECT_THAT(report.counters, Contains(Pair("NPU cycles", 64'000)));
    EXPECT_THAT(report.counters, Contains(Pair("NPU idle cycles", 13)));
    EXPECT_THAT(report.latencies, testing::IsEmpty());
    EXPECT_THAT(fvp.calls(), HasSubstr("extra_args=--fast"));

    settings.options["fast"] = "true";
    EXPECT_THAT(run(job).counters, testing::IsEmpty());
}

TEST_F(VendorSimulators, Corstone320HasItsOwnParametersAndCounters) {
    const InstalledSimulator fvp("fvp://corstone-320");
    settings = fvp.settings;
    settings.options["macs"] = "1024";
    const JobReport report = run(sums(0));
    EXPECT_THAT(report.counters, Contains(Pair("NPU cycles", 1'024'000)));
    EXPECT_THAT(report.counters, Contains(Pair("External read beats", 12)));
    settings.options["macs"] = "64";
    EXPECT_EQ(errorOf(openDeviceWith(settings)), "there is no ethos-u85-64");
}

TEST_F(VendorSimulators, FvpTrustsNoOutputsOfARunThatWentWrong) {
    const InstalledSimulator fvp("fvp://corstone-300");
    settings = fvp.settings;
    fvp.set("inferences", "3");
    EXPECT_THAT(failureOf(sums()), HasSubstr("ET_NUM_INFERENCES"));
    fvp.set("runner-fault", "late");
    EXPECT_THAT(failureOf(sums()), HasSubstr("Hard fault"));
    EXPECT_THAT(answers, testing::IsEmpty());
}

TEST_F(VendorSimulators, FvpExplainsItsRunnerBeforeItStarts) {
    const InstalledSimulator fvp("fvp://corstone-300");
    settings = fvp.settings;
    EXPECT_THAT(failureOf(runningTotal(2)), HasSubstr("would forget it"));
    EXPECT_THAT(failureOf(secondMethod()), HasSubstr("first method"));
    const auto useRunner = [&](const std::vector<std::string>& strings) {
        must(writeFileAtomically(settings.option("runner"), armExecutable(strings).text()));
    };
    useRunner({"EthosUBackend", "quantized_decomposed::quantize_per_tensor.out", "std::bad_alloc"});
    EXPECT_THAT(probe().backends, ElementsAre("EthosUBackend"));
    EXPECT_THAT(probe().kernels, ElementsAre("quantized_decomposed::quantize_per_tensor.out"));
    EXPECT_THAT(failureOf(sums()), HasSubstr("no kernel for aten::add.out"));
    useRunner({"Program complete, exiting."});
    EXPECT_THAT(probeFailure(), HasSubstr("--pte=semihosting"));
    settings.options["runner"] = standIn("fvp");
    EXPECT_THAT(probeFailure(), HasSubstr("not for a Cortex-M"));
    settings.options["program"] = fvp.tools / "absent";
    EXPECT_EQ(attempt(sums()).error().kind, ErrorKind::MissingTool);
    EXPECT_EQ(fvp.calls(), "");
}

TEST_F(VendorSimulators, FvpRefusesARunnerWithTooLittleFastScratch) {
    if (!findProgram("arm-none-eabi-gcc") && std::getenv("CI") == nullptr)
        GTEST_SKIP() << "it needs arm-none-eabi-gcc";
    const InstalledSimulator fvp("fvp://corstone-300");
    settings = fvp.settings;
    const auto linkRunner = [&](const std::string& source) {
        const Finished linked = must(runCommand(
            {.program = "arm-none-eabi-gcc",
             .arguments = {"-nostdlib", "-xc", "-", "-o", settings.option("runner")},
             .input = Bytes::own("void _start(void) {} char* ethosu_fast_scratch; " + source)}));
        ASSERT_EQ(linked.exitCode, 0) << linked.errors;
    };
    Job job = sums();
    job.facts.memoryMode = "Dedicated_Sram_384KB";
    job.facts.memory.fastScratch = 2000;
    linkRunner("");
    EXPECT_THAT(failureOf(job), HasSubstr("2000 bytes of fast scratch, and the runner has 0"));
    linkRunner("char dedicated_sram[1999];");
    EXPECT_THAT(failureOf(job), HasSubstr("and the runner has 1999"));
    linkRunner("char dedicated_sram[2000];");
    EXPECT_TRUE(attempt(job));
}

TEST_F(VendorSimulators, NsysTakesSamplesInOrderInOneProcess) {
    const InstalledSimulator nsys("nsys://imxrt700");
    settings = nsys.settings;
    EXPECT_EQ(probe().simulator, "NXP's NSYS");
    Job job = runningTotal(12);
    job.tracedRuns = 1;
    const JobReport report = run(job);
    EXPECT_EQ(answers.at(11), 66);
    EXPECT_EQ(report.etdump.text().substr(8, 4), "ED00");
    EXPECT_THAT(report.latencies, testing::IsEmpty());
    EXPECT_THAT(must(must(connectorOf(settings))->discover(settings, {})), ElementsAre(settings));

    job.facts.inputs[0].planned = false;
    EXPECT_THAT(failureOf(job), HasSubstr("memory plan"));
    settings.options["firmware"] = nsys.tools / "absent.elf";
    EXPECT_THAT(probeFailure(), HasSubstr("absent.elf"));
}

}  // namespace
}  // namespace lowerdeck::test
