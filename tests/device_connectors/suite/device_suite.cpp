#include "tests/device_connectors/suite/device_suite.h"

#include <malloc.h>

#include <fstream>
#include <thread>

#include "compiler_core/base/text.h"
#include "device_connectors/registry/connectors.h"
#include "tests/device_connectors/suite/tiny_program.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::array steps{Step::Probe, Step::Send, Step::Run, Step::Fetch};

std::ptrdiff_t openDescriptors() {
    return std::distance(fs::directory_iterator("/proc/self/fd"), {});
}

std::size_t heapInUse() {
    const struct mallinfo2 heap = ::mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

std::string traceOf(Step step) {
    return std::array{"probe", "build", "send", "run", "fetch"}.at(static_cast<int>(step));
}

}  // namespace

std::vector<int> processesMentioning(const std::string& text) {
    std::vector<int> found;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
        const int id = static_cast<int>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
        if (id == 0) continue;
        std::string mentions;  // a zombie has neither
        std::getline(std::ifstream(entry.path() / "cmdline"), mentions, '\1');
        std::error_code gone;
        mentions += fs::read_symlink(entry.path() / "cwd", gone);
        if (mentions.find(text) != std::string::npos) found.push_back(id);
    }
    return found;
}

Workload Rig::workload(int seed) {
    const auto first = [seed](std::size_t index) { return static_cast<float>(seed * 8 + index); };
    const Port pair{.shape = {2}, .bytes = 2 * sizeof(float)};
    Workload work;
    work.job.program = {serialize({addMethod()})};
    work.job.facts = {.inputs = {pair, pair},
                      .outputs = {pair},
                      .memory = {.planned = 4096},
                      .kernels = {"aten::add.out"}};
    work.job.sampleCount = 3;
    work.job.inputsOf = [first](std::size_t index) -> Result<std::vector<Bytes>> {
        return std::vector{Bytes::own(std::vector{first(index), 1.0F}),
                           Bytes::own(std::vector{0.5F, first(index)})};
    };
    work.expected = [first](std::size_t index) {
        return std::vector{Bytes::own(std::vector{first(index) + 0.5F, first(index) + 1})};
    };
    work.job.threads = work.job.warmUpRuns = work.job.tracedRuns = 1;
    work.job.timedRuns = 3;
    return work;
}

void DeviceSuite::open(int timeoutSeconds) {
    device.reset();
    DeviceSettings settings = rig->settings();
    settings.name = awkwardName;
    settings.options["timeout"] = std::to_string(timeoutSeconds);
    device = must(openDeviceWith(settings));
}

Result<JobReport> DeviceSuite::deploy(const std::function<void(Step)>& onStep,
                                      const std::stop_token& stop) {
    Workload work = rig->workload(++seed);
    std::size_t answered = 0;
    work.job.onStep = onStep;
    work.job.timeout = jobTimeout;
    work.job.takeOutputs = [&](std::size_t index, const std::vector<Bytes>& outputs) {
        EXPECT_EQ(index, answered++);
        EXPECT_TRUE(outputs == work.expected(index)) << "sample " << index << " of job " << seed;
        return Result<void>();
    };
    work.job.enter(Step::Probe);
    const DeviceInfo info = LD_TRY(device->probe({stop}));
    EXPECT_EQ(info.name, awkwardName);
    JobReport report = LD_TRY(device->run(work.job, {stop}));
    EXPECT_EQ(answered, work.job.sampleCount);
    return report;
}

/// The far side needs a moment to notice that we have gone.
void DeviceSuite::expectNoProcess() {
    for (int look = 0; look < 3000 && !rig->processes().empty(); ++look) {
        std::this_thread::sleep_for(10ms);
    }
    EXPECT_THAT(rig->processes(), testing::IsEmpty());
}

void DeviceSuite::expectRecoveryFrom(Fault fault) {
    int tried = 0;
    for (const Step step : steps) {
        const std::string symptom = rig->symptom(fault, step);
        if (symptom.empty()) continue;
        ++tried;
        SCOPED_TRACE(traceOf(step));
        // Only the deployment that is meant to fail is hurried, but a probe has no timeout of its
        // own.
        open(step == Step::Probe ? 2 : 0);
        if (step != Step::Probe) must(deploy());  // leaves outputs that could be taken for new ones
        bool injected = false;
        // A probe's server takes a second or two to give up on a dead core.
        const bool hasOwnAnswer = fault == Fault::KilledRunner && !contains(symptom, "2 s");
        const auto usual = std::exchange(jobTimeout, hasOwnAnswer ? 8s : 2s);
        const Result<JobReport> report = deploy([&](Step entered) {
            if (entered == step && !std::exchange(injected, true)) rig->inject(fault, step);
        });
        ASSERT_TRUE(injected);
        ASSERT_FALSE(report);
        EXPECT_EQ(report.error().kind, ErrorKind::Failure);
        EXPECT_THAT(report.error().message(), testing::ContainsRegex(symptom));
        rig->mend();
        jobTimeout = usual;
        const Result<JobReport> again = deploy();
        if (step == Step::Probe && !again && contains(again.error().message(), " 2 s")) {
            open();  // a busy machine took longer than that
            must(deploy());
        } else {
            must(again);
        }
        device.reset();
        expectNoProcess();
    }
    if (tried == 0) GTEST_SKIP() << "this cannot happen to this kind of device";
}

TEST_P(DeviceSuite, GoesThroughItsStepsAndAnswersEachJobAfresh) {
    open();
    for (int round = 0; round < 2; ++round) {
        std::vector<Step> entered;
        const JobReport report = must(deploy([&](Step step) {
            if (std::ranges::count(entered, step) == 0) entered.push_back(step);
        }));
        EXPECT_THAT(entered, testing::ElementsAreArray(steps));
        EXPECT_EQ(!report.latencies.empty(), rig->givesTimes());
    }
    device.reset();
    expectNoProcess();
}

TEST_P(DeviceSuite, RefusesASampleOfTheWrongSize) {
    open();
    Job job = rig->workload(++seed).job;
    std::vector<Bytes> inputs = must(job.inputsOf(0));
    const std::size_t size = inputs[0].size();
    inputs[0] = Bytes::zeros(size + 4);
    job.inputsOf = [&](std::size_t /*index*/) -> Result<std::vector<Bytes>> { return inputs; };
    const Result<JobReport> report = device->run(job, {});
    ASSERT_FALSE(report);
    EXPECT_THAT(
        report.error().message(),
        testing::HasSubstr(fmt::format(
            "input 0 of the program takes {} bytes, but the sample has {}", size, size + 4)));
    must(deploy());
}

TEST_P(DeviceSuite, RecoversFromADroppedLink) {
    expectRecoveryFrom(Fault::DroppedLink);
}

TEST_P(DeviceSuite, RecoversFromAKilledRunner) {
    expectRecoveryFrom(Fault::KilledRunner);
}

TEST_P(DeviceSuite, RecoversFromAHang) {
    expectRecoveryFrom(Fault::Hang);
}

TEST_P(DeviceSuite, RecoversFromAFullDisk) {
    expectRecoveryFrom(Fault::FullDisk);
}

TEST_P(DeviceSuite, RecoversFromGarbage) {
    expectRecoveryFrom(Fault::Garbage);
}

TEST_P(DeviceSuite, CanBeCancelledAtEachStep) {
    for (const Step step : steps) {
        SCOPED_TRACE(traceOf(step));
        open();
        std::stop_source source;
        const auto cancel = [&](Step entered) {
            if (entered == step) source.request_stop();
        };
        const Result<JobReport> report = deploy(cancel, source.get_token());
        ASSERT_FALSE(report);
        EXPECT_EQ(report.error().kind, ErrorKind::Cancelled);
        must(deploy());
        device.reset();
        expectNoProcess();
    }
}

TEST_P(DeviceSuite, LeavesWhatIsNotOursAlone) {
    const Path folder = rig->neighbourhood();
    if (folder.empty()) GTEST_SKIP() << "this kind of device has no files";
    const std::array theirs{folder / "model.pte", folder / "outputs/0.raw", folder / "lib/a.so"};
    for (const Path& file : theirs) {
        create_directories(file.parent_path());
        must(writeFileAtomically(file, "theirs"));
    }
    const auto before = std::distance(fs::directory_iterator(folder), {});
    for (int round = 0; round < 2; ++round) {
        open();
        must(deploy());
    }
    device.reset();
    for (const Path& file : theirs) EXPECT_EQ(must(readFile(file)).text(), "theirs");
    EXPECT_LE(std::distance(fs::directory_iterator(folder), {}), before + 1);
}

/// The samples repeat, since a device rightly remembers which ones it has sent.
TEST_P(DeviceSuite, LeaksNothingOver200Deployments) {
    const auto deployMany = [this](int count) {
        for (int round = 0; round < count; ++round) {
            seed %= 4;
            must(deploy());
        }
    };
    open();
    deployMany(8);
    const std::ptrdiff_t descriptors = openDescriptors();
    const std::size_t heap = heapInUse();
    const std::size_t processes = rig->processes().size();
    deployMany(200);
    EXPECT_LE(openDescriptors(), descriptors);
    EXPECT_LE(heapInUse(), heap + 200 * 64);
    EXPECT_LE(rig->processes().size(), processes);
    RecordProperty("heap_growth_bytes", static_cast<int>(heapInUse() - heap));
}

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(DeviceSuite);

}  // namespace lowerdeck::test
