// The suite of every transport, on phones and on the vendors' simulators.

#include <array>
#include <csignal>

#include "compiler_core/base/child_process.h"
#include "tests/device_connectors/batch/rigs/installed_simulator.h"
#include "tests/device_connectors/batch/rigs/loopback_phone.h"
#include "tests/device_connectors/suite/device_suite.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

std::string faultName(Fault fault) {
    return std::array{"drop", "kill", "hang", "full", "garbage"}.at(static_cast<int>(fault));
}

class PhoneRig : public Rig {
public:
    explicit PhoneRig(const std::string& runner) : isOurs_(runner == "lowerdeck-runner") {
        phone_.addRunner(runner);
    }

    DeviceSettings settings() override { return phone_.settings(); }

    std::string symptom(Fault fault, Step step) override {
        if (isOurs_ && step != Step::Probe && step != Step::Send) return residentSymptom(fault);
        switch (fault) {
            case Fault::DroppedLink: return "link was lost";
            case Fault::KilledRunner: return step == Step::Run ? "runner was killed" : "";
            case Fault::Hang: return "did not answer";
            case Fault::FullDisk:
                return step == Step::Probe || isOurs_ ? "" : "disk.* full|No space";
            case Fault::Garbage: return step == Step::Run ? "without writing output" : "garbage";
        }
        return {};
    }

    void inject(Fault fault, Step step) override {
        if (isOurs_ && step != Step::Probe && step != Step::Send) {
            disturbResident(fault);
        } else if (step == Step::Run && fault != Fault::DroppedLink) {
            phone_.set("runner-fault", faultName(fault));
        } else if (step == Step::Send && fault == Fault::FullDisk) {
            phone_.set("fault", "full 2");  // the first write: the samples
        } else {
            phone_.set("fault", faultName(fault) + " 0");
        }
    }

    void mend() override { phone_.unset("runner-fault"); }

    std::vector<int> processes() override { return processesMentioning(marker_); }
    Path neighbourhood() override { return phone_.storage(); }

private:
    /// It has one stream for all of a job, and writes no file.
    static std::string residentSymptom(Fault fault) {
        return std::array{"link was lost", "was killed", "did not answer", "", ""}.at(
            static_cast<int>(fault));
    }

    void disturbResident(Fault fault) {
        if (fault == Fault::DroppedLink) {
            must(runCommand(
                {"adb",
                 {"-P", LoopbackPhone::serverPort(), "disconnect", LoopbackPhone::serial()}}));
            return;
        }
        for (const int id : processes()) {
            std::error_code gone;
            const Path program =
                std::filesystem::read_symlink(fmt::format("/proc/{}/exe", id), gone);
            if (program.filename() == "lowerdeck-runner")
                ::kill(id, fault == Fault::Hang ? SIGSTOP : SIGKILL);
        }
    }

    LoopbackPhone phone_{awkwardName};
    std::string marker_ = phone_.storage().parent_path().parent_path();
    bool isOurs_;
};

class SimulatorRig : public Rig {
public:
    explicit SimulatorRig(const std::string& url) : setup_(url, awkwardName) {}

    DeviceSettings settings() override { return setup_.settings; }

    std::string symptom(Fault fault, Step step) override {
        if (step != Step::Run) return {};
        switch (fault) {
            case Fault::DroppedLink: return {};
            case Fault::KilledRunner: return "was killed";
            case Fault::Hang: return "did not (answer|finish)";
            case Fault::FullDisk: return "disk full";
            case Fault::Garbage: return "without writing output";
        }
        return {};
    }

    void inject(Fault fault, Step /*step*/) override {
        setup_.set("runner-fault", faultName(fault));
    }
    void mend() override { setup_.set("runner-fault", ""); }
    std::vector<int> processes() override { return processesMentioning(setup_.folder.path()); }
    [[nodiscard]] bool givesTimes() const override { return false; }

private:
    InstalledSimulator setup_;
};

INSTANTIATE_TEST_SUITE_P(Adb, DeviceSuite, testing::Values(rigOf<PhoneRig>("qnn_executor_runner")));
INSTANTIATE_TEST_SUITE_P(AdbResident, DeviceSuite,
                         testing::Values(rigOf<PhoneRig>("lowerdeck-runner")));
INSTANTIATE_TEST_SUITE_P(Fvp, DeviceSuite,
                         testing::Values(rigOf<SimulatorRig>("fvp://corstone-300")));
INSTANTIATE_TEST_SUITE_P(Nsys, DeviceSuite,
                         testing::Values(rigOf<SimulatorRig>("nsys://imxrt700")));

}  // namespace
}  // namespace lowerdeck::test
