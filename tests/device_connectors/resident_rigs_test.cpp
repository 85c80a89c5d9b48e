// The common suite, on our own runner: on this computer, and behind a real sshd.

#include <sys/resource.h>

#include <csignal>
#include <fstream>

#include "device_connectors/resident/local_device.h"
#include "device_connectors/transport/shell.h"
#include "tests/device_connectors/suite/device_suite.h"
#include "tests/device_connectors/suite/ssh_server.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

void signalAll(const std::vector<int>& processes, int signal) {
    for (const int process : processes) ::kill(process, signal);
}

void harm(const std::vector<int>& runners, Fault fault) {
    ASSERT_EQ(runners.size(), 1);
    if (fault == Fault::KilledRunner) signalAll(runners, SIGKILL);
    if (fault == Fault::Hang) signalAll(runners, SIGSTOP);
    if (fault == Fault::Garbage) {
        // The runner moves its standard output to this descriptor.
        std::ofstream(fmt::format("/proc/{}/fd/4", runners[0])) << "[  12.3] usb 1-1: reset\n";
    }
    if (fault == Fault::FullDisk) {
        const rlimit nothing{};
        ASSERT_EQ(::prlimit(runners[0], RLIMIT_FSIZE, &nothing, nullptr), 0);
    }
}

std::string runnerSymptom(Fault fault) {
    if (fault == Fault::KilledRunner) return "was killed";
    if (fault == Fault::Hang) return "did not answer for 2 s";
    return fault == Fault::Garbage ? "not part of its protocol" : "";
}

class LocalRig : public Rig {
public:
    LocalRig() {
        install("");
        ::setenv("LOWERDECK_RUNNER", (folder_ / awkwardName).c_str(), 1);
    }
    LocalRig(const LocalRig&) = delete;
    LocalRig& operator=(const LocalRig&) = delete;
    ~LocalRig() override { ::unsetenv("LOWERDECK_RUNNER"); }

    DeviceSettings settings() override { return {.url = "local://"}; }
    std::string symptom(Fault fault, Step /*step*/) override { return runnerSymptom(fault); }
    void inject(Fault fault, Step step) override {
        if (step != Step::Probe) {
            harm(processes(), fault);
        } else if (fault == Fault::Garbage) {
            install("echo Segmentation fault");
        } else {
            install(fault == Fault::Hang ? "kill -STOP $$" : "kill -KILL $$");
        }
    }
    void mend() override { install(""); }
    std::vector<int> processes() override { return processesMentioning(folder_.path()); }

private:
    void install(const std::string& prelude) const {
        const Path script = folder_ / awkwardName;
        must(writeFileAtomically(script, fmt::format("#!/bin/sh\ncd {}\n{}\nexec {}\n",
                                                     shellQuoted(folder_.path().native()), prelude,
                                                     shellQuoted(runner_.native()))));
        permissions(script, std::filesystem::perms::owner_all);
    }

    TemporaryFolder folder_;
    Path runner_ = must(findLocalRunner());
};

class SshRig : public Rig {
public:
    DeviceSettings settings() override {
        DeviceSettings settings = server_.settings();
        settings.options["launcher"] = "$LAUNCHER";
        return settings;
    }

    std::string symptom(Fault fault, Step step) override {
        if (fault == Fault::DroppedLink) return "the connection to board (failed|was lost)";
        if (fault == Fault::FullDisk) {
            return step == Step::Fetch ? "" : "cannot write .*File too large";
        }
        if (step != Step::Probe) return runnerSymptom(fault);
        if (fault == Fault::KilledRunner) return "cannot install the runner .*Killed";
        return fault == Fault::Hang ? "within 2 s|timed out" : "does not run commands: no shell";
    }

    void inject(Fault fault, Step step) override {
        if (step == Step::Probe) {
            spoilLogin(fault);
        } else if (fault == Fault::DroppedLink) {
            const std::vector<int> connections = server_.connections();
            ASSERT_FALSE(connections.empty());
            signalAll(connections, SIGKILL);
        } else {
            harm(server_.runners(), fault);
        }
    }

    void mend() override {
        if (std::exchange(stopped_, false)) server_.start();
        server_.setLoginScript("");
        ::kill(server_.listener(), SIGCONT);
        signalAll(server_.runners(), SIGCONT);
    }

    std::vector<int> processes() override {
        std::vector<int> found = processesMentioning((server_.folder() / "home").native());
        for (const int client : processesMentioning((server_.folder() / awkwardName).native())) {
            found.push_back(client);
        }
        return found;
    }

    Path neighbourhood() override { return server_.boardFolder(); }

private:
    void spoilLogin(Fault fault) {
        switch (fault) {
            case Fault::DroppedLink:
                server_.stop();
                stopped_ = true;
                break;
            case Fault::KilledRunner:
                server_.setLoginScript(
                    "echo 'kill -KILL $$' >~/die; export LAUNCHER=\"sh $HOME/die\"");
                break;
            case Fault::Hang: ::kill(server_.listener(), SIGSTOP); break;
            case Fault::FullDisk: server_.setLoginScript("trap '' XFSZ; ulimit -f 500"); break;
            case Fault::Garbage: server_.setLoginScript("echo no shell; exit"); break;
        }
    }

    SshServer server_;
    bool stopped_ = false;
};

INSTANTIATE_TEST_SUITE_P(Local, DeviceSuite, testing::Values(rigOf<LocalRig>()));
INSTANTIATE_TEST_SUITE_P(Ssh, DeviceSuite, testing::Values(rigOf<SshRig>()));

}  // namespace
}  // namespace lowerdeck::test
