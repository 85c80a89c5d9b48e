#include "tests/device_connectors/suite/runner_faults.h"

#include <sys/resource.h>

#include <csignal>
#include <fstream>

namespace lowerdeck::test {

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

}  // namespace lowerdeck::test
