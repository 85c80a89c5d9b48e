#pragma once

#include <map>
#include <optional>

#include "compiler_core/base/child_process.h"
#include "tests/device_connectors/suite/ssh_server.h"
#include "tests/support/paths.h"

namespace lowerdeck::test {

/// labgrid's own coordinator and exporter on loopback. Each place is tagged board=test. A further
/// one, a-dead-place, has that tag and no exporter.
class Lab {
public:
    /// Each place's one resource, as the exporter's YAML has it: "NetworkService: {port: 22}".
    explicit Lab(const std::map<std::string, std::string>& resources);

    [[nodiscard]] DeviceSettings settings() const;
    /// What labgrid-client prints, as another user.
    std::string client(std::vector<std::string> words) const;  // NOLINT(*-nodiscard)
    /// The places that are acquired, and the tokens of all reservations.
    [[nodiscard]] std::vector<std::string> claims() const;
    [[nodiscard]] const std::string& address() const { return address_; }
    /// The processes that hold places for a device.
    [[nodiscard]] std::vector<int> agents() const;

private:
    TemporaryFolder folder_;
    std::string address_;
    std::optional<ChildProcess> coordinator_;
    std::optional<ChildProcess> exporter_;
};

/// Three Linux boards, pi-0 to pi-2, in a lab.
struct SshLab {
    SshLab();
    /// The boards run this computer's runner, which saves installing three.
    [[nodiscard]] DeviceSettings settings() const;
    void setLoginScript(std::size_t board, const std::string& script) const;
    /// As if its power had failed.
    void unplug(std::size_t board);

    std::array<SshServer, 3> boards;
    Lab lab;
};

}  // namespace lowerdeck::test
