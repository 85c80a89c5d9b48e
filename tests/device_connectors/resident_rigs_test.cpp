// The common suite, on our own runner: on this computer, and behind two real ssh servers.

#include <csignal>

#include "device_connectors/resident/local_device.h"
#include "device_connectors/transport/shell.h"
#include "tests/device_connectors/suite/runner_faults.h"
#include "tests/device_connectors/suite/ssh_server.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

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
    explicit SshRig(SshServer::Kind kind) : server_(kind) {}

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
            case Fault::KilledRunner: server_.setLoginScript(killingLogin); break;
            case Fault::Hang: ::kill(server_.listener(), SIGSTOP); break;
            case Fault::FullDisk: server_.setLoginScript("trap '' XFSZ; ulimit -f 500"); break;
            case Fault::Garbage: server_.setLoginScript("echo no shell; exit"); break;
        }
    }

    SshServer server_;
    bool stopped_ = false;
};

INSTANTIATE_TEST_SUITE_P(Local, DeviceSuite, testing::Values(rigOf<LocalRig>()));
INSTANTIATE_TEST_SUITE_P(Ssh, DeviceSuite,
                         testing::Values(rigOf<SshRig>(SshServer::Kind::OpenSsh)));
INSTANTIATE_TEST_SUITE_P(Dropbear, DeviceSuite,
                         testing::Values(rigOf<SshRig>(SshServer::Kind::Dropbear)));

}  // namespace
}  // namespace lowerdeck::test
