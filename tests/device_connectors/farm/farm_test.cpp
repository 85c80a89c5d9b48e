// Board farms, through labgrid's own coordinator and exporter.

#include <csignal>
#include <latch>
#include <set>
#include <thread>

#include "compiler_core/base/text.h"
#include "device_connectors/farm/resumable_job.h"
#include "tests/device_connectors/local_device_fixture.h"
#include "tests/device_connectors/suite/lab.h"
#include "tests/device_connectors/suite/runner_faults.h"

namespace lowerdeck::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A farm outlives a passing fault, so this one harms all three boards until it is mended.
class FarmRig : public Rig {
public:
    FarmRig() = default;
    FarmRig(const FarmRig&) = delete;
    FarmRig& operator=(const FarmRig&) = delete;
    ~FarmRig() override { EXPECT_THAT(farm_.lab.claims(), IsEmpty()); }

    DeviceSettings settings() override {
        DeviceSettings settings = farm_.settings();
        settings.options["store"] = "disk";
        return settings;
    }

    std::string symptom(Fault fault, Step step) override {
        if (fault == Fault::DroppedLink)
            return "on pi-.: the connection to .*pi-. (failed|was lost)";
        if (fault == Fault::FullDisk)
            return step == Step::Send || step == Step::Run ? "cannot write .*File too large" : "";
        if (step != Step::Probe || fault == Fault::KilledRunner) return runnerSymptom(fault);
        return fault == Fault::Hang ? "within 2 s|timed out" : "does not run commands: no shell";
    }

    void inject(Fault fault, Step step) override {
        for (std::size_t i = 0; i < farm_.boards.size(); ++i) {
            const SshServer& board = farm_.boards.at(i);
            if (fault == Fault::DroppedLink) {
                farm_.unplug(i);
                unplugged_ = true;
                continue;
            }
            farm_.setLoginScript(
                i, fault == Fault::KilledRunner ? killingLogin : "echo no shell; exit");
            // Whichever board is next in line fails in the same way.
            if (step != Step::Probe) harm(board.runners(), fault);
            if (step == Step::Probe && fault == Fault::Hang) ::kill(board.listener(), SIGSTOP);
        }
    }

    void mend() override {
        for (std::size_t i = 0; i < farm_.boards.size(); ++i) {
            SshServer& board = farm_.boards.at(i);
            if (unplugged_) board.start();
            farm_.setLoginScript(i, "");
            ::kill(board.listener(), SIGCONT);
            signalAll(board.runners(), SIGCONT);
        }
        unplugged_ = false;
    }

    std::vector<int> processes() override {
        std::vector<int> found = farm_.lab.agents();
        appendRange(found, processesMentioning((farm_.boards[0].folder() / "lab.conf").native()));
        for (const SshServer& board : farm_.boards) appendRange(found, board.runners());
        return found;
    }

    Path neighbourhood() override { return farm_.boards[0].boardFolder(); }

private:
    SshLab farm_;
    bool unplugged_ = false;
};

INSTANTIATE_TEST_SUITE_P(Labgrid, DeviceSuite, testing::Values(rigOf<FarmRig>()));

class Farm : public LocalDevice {
protected:
    Farm() { reopen(); }
    ~Farm() override { device.reset(); }

    void reopen() {
        device.reset();
        device = must(openDeviceWith(settings));
    }

    /// Sample `i` has the sum `i + 0.5`. Each must be asked for once.
    Job manySums(std::size_t count) {
        Job job = jobFor(addMethod());
        job.sampleCount = count;
        job.inputsOf = [next = std::make_shared<std::size_t>()](std::size_t index) {
            EXPECT_EQ(index, (*next)++);
            return std::vector{Bytes::own(Floats{static_cast<float>(index), 1}),
                               Bytes::own(Floats{0.5, 2})};
        };
        return job;
    }

    void expectSums(std::size_t count) {
        ASSERT_EQ(outputs.size(), count);
        for (std::size_t i = 0; i < count; ++i)
            ASSERT_EQ(floatsOf(outputs[i].at(0)), Floats({static_cast<float>(i) + 0.5F, 3}));
    }

    static void atAnswer(Job& job, std::size_t when, const std::function<void()>& happen) {
        job.takeOutputs = [=, take = job.takeOutputs](std::size_t index, std::vector<Bytes> taken) {
            if (index == when) happen();
            return take(index, std::move(taken));
        };
    }

    void expectReleasedSoon() const {
        for (int look = 0; look < 3000 && !farm.lab.agents().empty(); ++look)
            std::this_thread::sleep_for(10ms);
        EXPECT_THAT(farm.lab.claims(), IsEmpty());
    }

    SshLab farm;
    DeviceSettings settings = farm.settings();
};

TEST_F(Farm, SpreadsSamplesOverAllBoardsAndLeavesNoneThere) {
    EXPECT_EQ(must(device->probe({})).boards, 3);
    EXPECT_THAT(farm.lab.claims(), testing::IsSupersetOf({"pi-0", "pi-1", "pi-2"}));
    run(jobFor(unaryMethod("test::process_id"), std::vector<Sample>(6, {{1, 2}})));
    std::set<int> answering;
    for (const auto& output : outputs) answering.insert(static_cast<int>(floatsOf(output[0])[0]));
    for (const SshServer& board : farm.boards) {
        EXPECT_THAT(answering, testing::Contains(board.runners().at(0)));
        EXPECT_FALSE(exists(board.boardFolder() / "lowerdeck-board/store"));
    }

    settings.options.insert({{"boards", "2"}, {"hold", "1"}});
    reopen();
    EXPECT_EQ(must(device->probe({})).boards, 2);
    expectReleasedSoon();
    expectToWork();
}

TEST_F(Farm, BoardsLostInMidRunCostNoSample) {
    Job job = manySums(3000);
    job.timedRuns = 3;
    atAnswer(job, 500, [&] { farm.unplug(0); });
    atAnswer(job, 1500, [&] { farm.unplug(2); });
    const JobReport report = run(job);
    expectSums(3000);
    EXPECT_EQ(report.latencies.size(), 3);
    EXPECT_THAT(toStrings(report.warnings),
                ElementsAre(HasSubstr("pi-0 was left out"), HasSubstr("pi-2 was left out")));
    EXPECT_THAT(farm.lab.claims(), ElementsAre("pi-1", HasSubstr("Reservation")));
}

TEST_F(Farm, TakesAnotherBoardWhenItsOnlyOneIsLost) {
    settings.options["boards"] = "1";
    reopen();
    Job job = manySums(1000);
    atAnswer(job, 300, [&] { farm.unplug(0); });
    EXPECT_THAT(run(job).log, testing::StartsWith("labgrid places: pi-1\n"));
    expectSums(1000);
}

TEST_F(Farm, CancelOrAFailureLeavesNoPlaceHeld) {
    std::stop_source stop;
    Job job = manySums(3000);
    atAnswer(job, 100, [&] { stop.request_stop(); });
    EXPECT_EQ(device->run(job, {stop.get_token()}).error().kind, ErrorKind::Cancelled);
    EXPECT_THAT(farm.lab.claims(), IsEmpty());

    EXPECT_THAT(failureOf(jobFor(unaryMethod("test::crash"))),
                HasSubstr("on pi-0: the runner crashed"));
    EXPECT_THAT(farm.lab.claims(), IsEmpty());

    // As while the program is being built, when the device is not in a call.
    settings.options["hold"] = "3600";
    reopen();
    stop = {};
    must(device->probe({stop.get_token()}));
    stop.request_stop();
    expectReleasedSoon();
}

TEST_F(Farm, WaitsItsTurnAndTakesNoOnesBoard) {
    for (const char* place : {"pi-0", "pi-1", "pi-2"}) farm.lab.client({"-p", place, "acquire"});
    settings.options["wait"] = "1";
    reopen();
    EXPECT_THAT(errorOf(device->probe({})), HasSubstr("no place with board=test came free in 1 s"));
    settings.options.erase("wait");
    reopen();
    std::stop_source stop;
    const auto whileWaiting = [](const std::function<void()>& happen) {
        return [=](std::string_view step, auto, auto) {
            if (step == "Waiting for a free board") happen();
        };
    };
    const Progress cancelling{stop.get_token(), whileWaiting([&] { stop.request_stop(); })};
    EXPECT_EQ(device->probe(cancelling).error().kind, ErrorKind::Cancelled);
    EXPECT_THAT(farm.lab.claims(), ElementsAre("pi-0", "pi-1", "pi-2"));

    // Each poll puts off the moment at which the coordinator would drop the reservation.
    std::set<std::string> states;
    const auto watch = [&] {
        if (states.size() > 1) return;
        states.insert(farm.lab.client({"reservations"}));
        if (states.size() > 1) farm.lab.client({"-p", "pi-1", "release"});
    };
    EXPECT_EQ(must(device->probe({{}, whileWaiting(watch)})).boards, 1);
    EXPECT_THAT(run(manySums(5)).log, testing::StartsWith("labgrid places: pi-1\n"));
    farm.lab.client({"-p", "pi-2", "release"});
    EXPECT_EQ(must(device->probe({})).boards, 2);
    device.reset();
    EXPECT_THAT(farm.lab.claims(), ElementsAre("pi-0"));
}

TEST_F(Farm, GivesEachBoardWorkOfItsOwnAndRepeatsWhatWasLost) {
    std::mutex mutex;
    std::vector<std::size_t> done;
    std::latch together(3);
    const auto work = [&](Device& board, std::size_t index) -> Result<void> {
        std::unique_lock lock(mutex);
        if (index < 3 && !together.try_wait()) {
            if (index == 0) farm.unplug(1);
            lock.unlock();
            together.arrive_and_wait();
            lock.lock();
        }
        LD_TRY(board.run(jobFor(addMethod(), {{{1, 2}, {3, 4}}}), {}));
        done.push_back(index);
        return {};
    };
    must(device->spread(7, work, {}));
    EXPECT_THAT(done, testing::UnorderedElementsAre(0, 1, 2, 3, 4, 5, 6));
    EXPECT_THAT(toStrings(run(manySums(1)).warnings), ElementsAre(HasSubstr("pi-1 was left out")));
}

TEST_F(Farm, CleansEveryBoard) {
    settings.options["store"] = "disk";
    reopen();
    run(manySums(3));
    const std::string cleaned = must(device->clean({}));
    for (const SshServer& board : farm.boards) {
        const Path store = board.boardFolder() / "lowerdeck-board/store";
        EXPECT_THAT(cleaned, HasSubstr(store));
        EXPECT_FALSE(exists(store));
    }
    EXPECT_THAT(farm.lab.claims(), IsEmpty());
}

TEST_F(Farm, SaysWhyItHasNoBoard) {
    const auto refusal = [&](const std::string& address) {
        settings.url = "labgrid://" + address;
        const Result<std::unique_ptr<Device>> opened = openDeviceWith(settings);
        return opened ? errorOf((*opened)->probe({})) : errorOf(opened);
    };
    const std::string lab = farm.lab.address();
    for (const char* bad : {"", "/", "/board", "/board=", "/=x", "/a=b=c", "/board=test,"})
        EXPECT_THAT(refusal(lab + bad), HasSubstr("should read labgrid://host:port/tag=value"));
    EXPECT_THAT(refusal("/board=test"), HasSubstr("LG_COORDINATOR is not set"));
    EXPECT_THAT(refusal(lab + "/board=rpi5"), HasSubstr("the tags there are board=test"));
    EXPECT_THAT(refusal(lab + "/name=a-dead-place"),
                HasSubstr("none of a-dead-place offers a NetworkService"));
    settings.options["via"] = "serial";
    EXPECT_THAT(refusal(lab + "/board=test"),
                HasSubstr("not for places that are reached by serial"));
    settings.options["via"] = "ssh";
    settings.options["python"] = python();
    EXPECT_THAT(refusal(lab + "/board=test"), HasSubstr("lacks labgrid"));
}

TEST(ResumableJob, ReplaysAProgramWithStateAndAnswersEachSampleOnce) {
    std::vector<std::size_t> asked;
    std::vector<float> totals;
    Job job{.facts = {.hasState = true}, .sampleCount = 5};
    job.inputsOf = [&](std::size_t index) {
        asked.push_back(index);
        return std::vector{Bytes::own(Floats{static_cast<float>(index + 1)})};
    };
    job.takeOutputs = [&](std::size_t /*index*/, const std::vector<Bytes>& outputs) {
        totals.push_back(floatsOf(outputs[0])[0]);
        return Result<void>();
    };
    farm::ResumableJob resumable(job);
    for (const std::size_t lostAfter : {3, 5}) {
        const Job rest = resumable.remainder();
        float total = 0;
        for (std::size_t i = 0; i < std::min(lostAfter, rest.sampleCount); ++i) {
            total += floatsOf(must(rest.inputsOf(i))[0])[0];
            must(rest.takeOutputs(i, {Bytes::own(Floats{total})}));
        }
    }
    EXPECT_THAT(asked, ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(totals, ElementsAre(1, 3, 6, 10, 15));
}

}  // namespace
}  // namespace lowerdeck::test
