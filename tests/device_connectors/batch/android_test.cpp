#include <htp/qc_compiler_spec_generated.h>

#include <thread>

#include "device_connectors/registry/connectors.h"
#include "device_connectors/transport/adb.h"
#include "tests/device_connectors/batch/jobs.h"
#include "tests/device_connectors/batch/rigs/loopback_phone.h"
#include "tests/device_connectors/suite/device_suite.h"

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

Bytes htpSpec(int chip, int architecture, bool sharedBuffer = false) {
    namespace fb = qnn_delegate;
    flatbuffers::FlatBufferBuilder builder;
    const auto htp = fb::CreateHtpInfo(builder, static_cast<fb::HtpArch>(architecture));
    const auto soc = fb::CreateSocInfo(builder, static_cast<fb::QcomChipset>(chip), htp);
    const auto backend =
        fb::CreateQnnExecuTorchBackendOptions(builder, fb::QnnExecuTorchBackendType::kHtpBackend);
    fb::QnnExecuTorchOptionsBuilder options(builder);
    options.add_soc_info(soc);
    options.add_backend_options(backend);
    options.add_shared_buffer(sharedBuffer);
    builder.Finish(options.Finish());
    return Bytes::own(builder.Release());
}

class Android : public BatchJobs {
protected:
    Android() { settings = phone.settings(); }

    /// Says that it is for the HTP of an SM8650, and runs on the CPU.
    Job forHtp(bool sharedBuffer = false) {
        Job job = sums();
        job.facts.compileSpecs["qnn_compile_spec"] = htpSpec(57, 75, sharedBuffer);
        return job;
    }

    Job timed() {
        Job job = sums(1);
        job.warmUpRuns = 2;
        job.timedRuns = 7;
        job.tracedRuns = 4;
        job.timingBudget = 60s;
        return job;
    }

    [[nodiscard]] std::vector<Path> stored(const std::string& name) const {
        std::vector<Path> found;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(phone.storage())) {
            if (entry.path().filename().native().starts_with(name)) found.push_back(entry);
        }
        return found;
    }

    void expectNoProcess() const {
        const std::string folder = phone.storage().parent_path().parent_path();
        for (int look = 0; look < 1000 && !processesMentioning(folder).empty(); ++look)
            std::this_thread::sleep_for(10ms);
        EXPECT_THAT(processesMentioning(folder), testing::IsEmpty());
    }

    LoopbackPhone phone{awkwardName};
};

class AndroidRunners : public Android, public testing::WithParamInterface<const char*> {
protected:
    AndroidRunners() { phone.addRunner(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Both, AndroidRunners,
                         testing::Values("executor_runner", "qnn_executor_runner"));

TEST_P(AndroidRunners, TimeEachRunAndTrace) {
    const auto start = std::chrono::steady_clock::now();
    const JobReport report = run(timed());
    const auto whole = std::chrono::steady_clock::now() - start;  // bounds a run on any machine
    EXPECT_THAT(answers, ElementsAre(10));
    EXPECT_EQ(report.latencies.size(), 7);
    EXPECT_THAT(report.latencies,
                testing::Each(testing::AllOf(testing::Gt(0ns), testing::Lt(whole))));
    EXPECT_EQ(report.warmUpRuns, 2);
    EXPECT_EQ(report.tracedRuns, 4);
    EXPECT_EQ(report.etdump.text().substr(8, 4), "ED00");
    EXPECT_THAT(report.warnings, testing::IsEmpty());
    EXPECT_THAT(stored("job-"), testing::IsEmpty());

    Job hurried = timed();
    hurried.timingBudget = 0ms;
    phone.set("logging", "logcat");
    const JobReport few = run(hurried);
    EXPECT_EQ(few.latencies.size(), 3);
    EXPECT_EQ(few.warmUpRuns, 1);
}

TEST_F(Android, CleaningRemovesItsSamplesAndNoFileOfTheUsers) {
    const auto clean = [&] { return must(must(openDeviceWith(settings))->clean({})); };
    EXPECT_EQ(clean(), "");
    phone.addRunner("executor_runner");
    run(sums());
    const Path folder = stored(".lowerdeck").at(0).parent_path();
    EXPECT_EQ(status(folder).permissions(), std::filesystem::perms::owner_all);
    must(writeFileAtomically(folder / "mine", "notes"));
    create_directory(folder / "job-left");
    must(writeFileAtomically(folder / "job-left/input_0_0.raw", "sample"));

    remove(folder / ".lowerdeck");  // so that it is someone else's
    EXPECT_EQ(clean(), "");
    EXPECT_EQ(stored("input_").size(), 7);
    must(writeFileAtomically(folder / ".lowerdeck", ""));
    EXPECT_THAT(clean(), testing::EndsWith("/lowerdeck"));
    EXPECT_THAT(stored("input_"), testing::IsEmpty());
    EXPECT_THAT(stored("model.pte"), testing::IsEmpty());
    EXPECT_EQ(stored("mine").size(), 1);
    EXPECT_EQ(run(sums()).dataBytesSent, 48);
}

TEST_P(AndroidRunners, KeepStateAndChooseAMethod) {
    run(runningTotal(5));
    EXPECT_THAT(answers, ElementsAre(0, 1, 3, 6, 10));
    run(secondMethod());
    EXPECT_THAT(answers, ElementsAre(10, 11, 12));
}

TEST_P(AndroidRunners, AreEndedWhenTheyHangOrAreCancelled) {
    phone.set("runner-fault", "kill");
    EXPECT_THAT(failureOf(sums()), HasSubstr("was killed"));
    phone.set("runner-fault", "hang");
    Job job = sums();
    job.timeout = 1500ms;
    EXPECT_THAT(failureOf(job), HasSubstr("did not answer for 1.5 s"));
    expectNoProcess();

    std::stop_source source;
    const auto cancelOnceItRuns = [&](std::string_view, std::size_t, std::size_t) {
        if (!phone.take("calls").empty()) source.request_stop();
    };
    phone.unset("calls");
    const auto cancelled =
        must(openDeviceWith(settings))->run(sums(), {source.get_token(), cancelOnceItRuns});
    EXPECT_EQ(cancelled.error().kind, ErrorKind::Cancelled);
    expectNoProcess();
    EXPECT_THAT(stored("job-"), testing::IsEmpty());
}

TEST_F(Android, SendsOnlyWhatThePhoneLacks) {
    phone.addRunner("qnn_executor_runner");
    constexpr int size = 50'000;  // too many for the shell's answer
    const Job job = sums(3, size);
    const JobReport first = run(job);
    EXPECT_THAT(answers, ElementsAre(10, 11, 12));
    EXPECT_EQ(first.programBytesSent, job.program[0].size());
    EXPECT_EQ(first.dataBytesSent, sizeof(float) * 3 * 2 * size);
    phone.unset("services");
    const JobReport again = run(job);
    EXPECT_EQ(again.programBytesSent + again.dataBytesSent, 0);
    EXPECT_THAT(phone.take("services"), Not(HasSubstr("in.tar")));
    EXPECT_EQ(run(sums(3, size, 20)).programBytesSent, 0);
    EXPECT_THAT(answers, ElementsAre(20, 21, 22));

    resize_file(stored("model.pte").at(0), 10);
    EXPECT_EQ(run(job).programBytesSent, job.program[0].size());
}

TEST_F(Android, SplitsManySamplesIntoBatches) {
    phone.addRunner("qnn_executor_runner");
    run(sums(2050));
    ASSERT_EQ(answers.size(), 2050);
    for (std::size_t i = 0; i < answers.size(); ++i) ASSERT_EQ(answers[i], i + 10);
    EXPECT_EQ(std::ranges::count(phone.take("calls"), '\n'), 2);
}

/// At each of the calls of a first deployment, from the probe to clearing up.
TEST_F(Android, NeverGivesAWrongAnswerWhicheverCallFails) {
    phone.addRunner("qnn_executor_runner");
    const auto fresh = [&](float addend) { return sums(1, 50'000, addend); };
    run(fresh(0));
    phone.unset("services");
    run(fresh(1));
    const auto calls = std::ranges::count(phone.take("services"), '\n');
    float addend = 2;
    for (const auto& [kind, symptom] :
         {std::pair{"drop", "link was lost"}, {"garbage", "garbage"}, {"full", "full|No space"}}) {
        int failures = 0;
        for (int call = 0; call < calls; ++call) {
            SCOPED_TRACE(fmt::format("{} at call {}", kind, call));
            answers.clear();
            phone.set("fault", fmt::format("{} {}", kind, call));
            const Result<JobReport> report = attempt(fresh(++addend));
            if (report || !answers.empty()) {
                EXPECT_THAT(answers, ElementsAre(addend));
            }
            if (report) continue;
            ++failures;
            EXPECT_THAT(report.error().message(), testing::ContainsRegex(symptom));
        }
        EXPECT_GE(failures, 4);
    }
    phone.unset("fault");
    run(fresh(0));
    EXPECT_THAT(stored("job-"), testing::IsEmpty());
    expectNoProcess();
}

TEST_F(Android, KeepsItsStoreSmallAndToItself) {
    phone.addRunner("executor_runner");
    run(sums(1));
    const Path store = phone.storage() / "lowerdeck/store";
    const Path large = store / "0123456789abcdef-2000000000";
    for (const Path& folder : {large, store / "notes", store / "../job-elsewhere-1-1"})
        create_directory(folder);
    run(sums(2));
    EXPECT_FALSE(exists(large));
    EXPECT_TRUE(exists(store / "notes"));
    EXPECT_EQ(stored("job-").size(), 1);

    settings.options["folder"] = phone.storage();
    EXPECT_THAT(failureOf(sums()), HasSubstr("not Lowerdeck's"));
}

TEST_F(Android, PinsCoresAndSetsThreads) {
    phone.addRunner("executor_runner");
    settings.options["cores"] = "0";
    const JobReport pinned = run(timed());
    EXPECT_THAT(phone.take("calls"),
                testing::AllOf(HasSubstr("cores=1 "), HasSubstr("--cpu_threads 1")));
    EXPECT_EQ(pinned.threads, 1);
    EXPECT_EQ(pinned.conditions.value().cores, "0");
    settings.options["threads"] = "2";
    EXPECT_EQ(run(timed()).threads, 2);
    settings.options["cores"] = "0,1000";
    EXPECT_THAT(probeFailure(), HasSubstr("cannot run on core 1000"));
}

TEST_F(Android, MakesDoWithAnEarlyOrSilentRunner) {
    phone.addRunner("early_executor_runner");
    const JobReport early = run(timed());
    EXPECT_EQ(early.latencies.size(), 1);
    EXPECT_THAT(early.warnings.at(0).message(), HasSubstr("the mean of 7"));
    EXPECT_THAT(early.warnings.at(1).message(), HasSubstr("EVENT_TRACER"));
    run(sums());
    EXPECT_THAT(answers, ElementsAre(10, 11, 12));
    EXPECT_THAT(failureOf(runningTotal(2)), HasSubstr("would forget it"));
    EXPECT_THAT(failureOf(secondMethod()), HasSubstr("only a program's first method"));

    phone.set("logging", "none");
    const JobReport silent = run(timed());
    EXPECT_THAT(silent.latencies, testing::IsEmpty());
    EXPECT_THAT(silent.warnings.at(0).message(), HasSubstr("ENABLE_LOGGING"));
    remove(phone.buildFolder() / "executor_runner");
    phone.addRunner("qnn_executor_runner");
    EXPECT_EQ(run(timed()).latencies.size(), 1);
    EXPECT_THAT(phone.take("calls"), HasSubstr("--warm_up 2 --iteration 7"));
}

TEST_F(Android, SendsTheLibrariesOfTheProgramsHtp) {
    phone.addRunner("qnn_executor_runner");
    EXPECT_THAT(failureOf(forHtp()), HasSubstr("lacks"));
    phone.addSdk("2.48");
    phone.set("htp", "75");
    settings.options["debug-folder"] = phone.buildFolder() / "debug";
    settings.options["debug-bytes"] = "4096";
    Job job = forHtp(/*sharedBuffer=*/true);
    job.tracedRuns = 1;
    job.facts.inputs[0].dynamic = true;
    EXPECT_THAT(run(job).log, HasSubstr("Shape 2\n"));
    EXPECT_THAT(answers, ElementsAre(10, 11, 12));
    EXPECT_THAT(phone.take("calls"),
                testing::AllOf(HasSubstr("--shared_buffer"), HasSubstr("--profile_level 2")));
    EXPECT_EQ(stored("libQnn").size(), 6);
    EXPECT_THAT(stored("libQnnHtpV73"), testing::IsEmpty());
    EXPECT_EQ(file_size(phone.buildFolder() / "debug/debug_output.bin"), 4096);
    EXPECT_TRUE(exists(phone.buildFolder() / "debug/etdump.etdp"));
    phone.set("htp", "73");
    EXPECT_THAT(failureOf(job), HasSubstr("Cannot load libQnnHtpV73Stub.so"));
}

TEST_F(Android, ExplainsWhatDoesNotFitBeforeSending) {
    EXPECT_THAT(probeFailure(), HasSubstr("holds no executor_runner"));
    phone.addRunner("qnn_executor_runner");
    phone.addSdk("2.48");
    phone.setChip("SM8550-AB");
    EXPECT_THAT(probe().kernels, testing::IsEmpty());  // they are in libraries that it cannot find
    fs::create_directory_symlink(Path(WHEEL) / "lib", phone.buildFolder() / "lib");
    const DeviceInfo info = probe();
    EXPECT_THAT(info.targets, testing::Contains("sm8550"));
    EXPECT_THAT(info.kernels,
                testing::IsSupersetOf({"aten::add.out", "quantized_decomposed::add.out"}));
    EXPECT_THAT(info.backends, testing::Contains("QnnBackend"));
    EXPECT_EQ(info.sdks.at("QNN"), "2.48");
    EXPECT_GT(info.memoryBytes, 1'000'000);
    EXPECT_NEAR(info.storageBytes, space(phone.storage()).available, 1e9);

    EXPECT_EQ(failureOf(forHtp()),
              "the program was compiled for SM8650, and the phone has SM8550-AB");
    phone.setChip("Tensor G3", "Google");
    EXPECT_THAT(failureOf(forHtp()), HasSubstr("the phone has Tensor G3"));
    Job job = sums();
    job.facts.backends = {"XnnpackBackend"};
    EXPECT_THAT(failureOf(job),
                HasSubstr("XnnpackBackend, and qnn_executor_runner was built without"));
    job = sums();
    job.facts.kernels = {"mine::twice.out"};
    EXPECT_THAT(failureOf(job), HasSubstr("no kernel for mine::twice.out"));
    phone.set("properties", "ro.product.cpu.abilist=arm64-v8a,armeabi-v7a\n");
    EXPECT_THAT(probeFailure(), HasSubstr("built for x86_64, and the phone runs arm64-v8a"));
    EXPECT_TRUE(is_empty(phone.storage()));

    phone.setChip("QCS8650");  // a name of Qualcomm's that ExecuTorch does not list
    EXPECT_THAT(probe().targets, testing::IsEmpty());
    run(forHtp());
    EXPECT_EQ(stored("libexecutorch_backend_qnn.so").size(), 1);
}

TEST_F(Android, QuotesTheRuntimeWhereItCouldNotTellBeforehand) {
    phone.addRunner("executor_runner");
    Job job = sums(1);
    TinyMethod method = addMethod();
    method.calls[0].kernel = "mine::twice";
    job.program = {serialize({method})};
    EXPECT_EQ(failureOf(job), "executor_runner was built with no kernel for mine::twice.out");
    job = sums();
    job.facts.inputs[1].bytes = 4;
    EXPECT_EQ(failureOf(job), "input 1 of the program takes 4 bytes, but the sample has 8");
    job = sums();
    job.facts.outputs[0].planned = false;
    EXPECT_THAT(failureOf(job), HasSubstr("memory plan"));
}

TEST_F(Android, LoadsCustomKernelsIntoOurOwnRunner) {
    phone.addRunner("executor_runner");
    phone.addRunner("lowerdeck-runner");
    Job job = timed();
    job.kernelLibraries = {binaryDir() / "tests/libtest_kernels.so"};
    EXPECT_EQ(run(job).latencies.size(), 7);
    EXPECT_EQ(stored("kernels.so").size(), 1);
    EXPECT_EQ(phone.take("calls"), "");
}

TEST_F(Android, IsDiscoveredAlsoThroughAnotherHost) {
    phone.addRunner("executor_runner");
    EXPECT_EQ(probe().processor, "Loopback Phone");
    const Connector& adb = *must(connectorOf(settings));
    const DeviceSettings remote{
        .options = {{"host", "127.0.0.1"}, {"port", LoopbackPhone::serverPort()}}};
    EXPECT_THAT(must(adb.discover(remote, {})),
                ElementsAre(DeviceSettings{"Loopback Phone", settings.url, remote.options}));
    const std::vector<Finding> findings = adb.check({});
    EXPECT_EQ(findings.at(1).subject, settings.url);
    EXPECT_EQ(findings.at(1).state, Finding::State::Fine);
    EXPECT_THAT(findings.at(2).remedy, HasSubstr("LOWERDECK_ANDROID_BUILD"));

    settings.options.insert(remote.options.begin(), remote.options.end());
    settings.url = "adb://";
    run(sums(1));
    settings.url = "adb://1f2e3d";
    EXPECT_THAT(probeFailure(), HasSubstr("no phone '1f2e3d', only 127.0.0.1:"));
}

TEST_F(Android, TransportKeepsNamesBytesAndExitCodes) {
    const std::string serial = must(reachPhone({}, LoopbackPhone::serial(), {}));
    const auto transport = adbTransport({}, serial);
    const Path original = phone.buildFolder() / awkwardName;
    const std::string content("\r\n\0\xff\n~.", 7);
    must(writeFileAtomically(original, content));
    must(transport->push(original, phone.storage() / awkwardName, {}));
    must(transport->pull(phone.storage() / awkwardName, phone.buildFolder() / "back", {}));
    EXPECT_EQ(must(readFile(phone.buildFolder() / "back")).text(), content);
    const Finished finished = must(transport->run(
        {"sh",
         {"-c", R"(cat "$0" -; echo "$WORD" >&2; trap "" TERM; sleep 100 & exit 255)", awkwardName},
         phone.storage(),
         {{"WORD", "$x 'y'"}},
         20s,
         Bytes::own(std::string("in"))},
        {}));
    EXPECT_EQ(finished.exitCode, 255);
    EXPECT_EQ(finished.output, content + "in");
    EXPECT_EQ(finished.errors, "$x 'y'\n");
    expectNoProcess();
    EXPECT_THAT(errorOf(transport->pull("/no/such", original, {})), HasSubstr("does not exist"));
    EXPECT_EQ(must(readFile(original)).text(), content);

    phone.set("fault", "hang 0");
    EXPECT_THAT(errorOf(adbTransport({.timeout = 500ms}, serial)->pull(original, original, {})),
                HasSubstr("did not answer for 0.5 s"));
}

}  // namespace
}  // namespace lowerdeck::test
