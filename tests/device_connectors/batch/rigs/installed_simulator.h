#pragma once

#include "device_connectors/connector.h"
#include "tests/support/paths.h"

namespace lowerdeck::test {

/// The stand-in for an FVP or for NXP's runner, with the files that it needs, in a folder of that
/// name.
struct InstalledSimulator {
    explicit InstalledSimulator(const std::string& url, const std::string& name = "tools");

    /// What steers the stand-in; see stand_in.h.
    void set(const std::string& file, const std::string& content) const;
    [[nodiscard]] std::string calls() const;

    TemporaryFolder folder;
    Path tools;
    DeviceSettings settings;
};

}  // namespace lowerdeck::test
