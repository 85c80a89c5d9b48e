#pragma once

#include "tests/device_connectors/suite/device_suite.h"

// Faults for the rigs that have our own runner.

namespace lowerdeck::test {

void signalAll(const std::vector<int>& processes, int signal);
/// Plants the fault in the one runner.
void harm(const std::vector<int>& runners, Fault fault);
std::string runnerSymptom(Fault fault);

/// For a login script. Under the launcher "$LAUNCHER", it kills each runner as it starts.
inline const std::string killingLogin =
    "echo 'kill -KILL $$' >~/die; export LAUNCHER=\"sh $HOME/die\"";

}  // namespace lowerdeck::test
