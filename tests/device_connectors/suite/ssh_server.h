#pragma once

#include <optional>

#include "compiler_core/base/child_process.h"
#include "compiler_core/base/scratch_folder.h"
#include "device_connectors/connector.h"

namespace lowerdeck::test {

/// One on loopback that nothing listens on.
int freePort();

/// An ssh server on a loopback port, with keys and a home of its own.
class SshServer {
public:
    /// The system's sshd and tools, or Dropbear with nothing but BusyBox.
    enum class Kind : std::uint8_t { OpenSsh, Dropbear };

    explicit SshServer(Kind kind = Kind::OpenSsh);
    SshServer(const SshServer&) = delete;
    SshServer& operator=(const SshServer&) = delete;
    ~SshServer();

    /// A device whose folder has an awkward name.
    [[nodiscard]] DeviceSettings settings() const;
    [[nodiscard]] const Path& folder() const { return folder_.path(); }
    [[nodiscard]] int port() const { return port_; }
    /// Holds the device's lowerdeck-board.
    [[nodiscard]] Path boardFolder() const;

    void start();
    void stop() { process_.reset(); }
    /// Runs in the account's shell before each command.
    void setLoginScript(const std::string& script) const;
    /// Makes `uname` say so.
    void pretendToBe(const std::string& platform) const;
    /// The server itself, and what it has started for each connection.
    [[nodiscard]] int listener() const;
    [[nodiscard]] std::vector<int> connections() const;
    /// The processes of our runner, without the shell around it.
    [[nodiscard]] std::vector<int> runners() const;

private:
    std::string program_;
    ScratchFolder folder_;
    int port_;
    std::optional<ChildProcess> process_;
};

}  // namespace lowerdeck::test
