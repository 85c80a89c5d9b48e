#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "compiler_core/base/child_process.h"

namespace lowerdeck {

/// A path in the device's file system.
using DevicePath = std::string;

/// A way to reach a device's files and programs. Calls block, so they belong on a worker thread.
/// A failed result means that a command did not complete; a non-zero exit code is data.
class Transport {
public:
    /// `timeout` is the longest silence of a script or a copy.
    explicit Transport(std::chrono::milliseconds timeout) : timeout_(timeout) {}
    virtual ~Transport() = default;

    /// Runs `text` in `sh`, with the arguments as $1, $2 and so on.
    [[nodiscard]] Command script(std::string_view text,
                                 std::vector<std::string> arguments = {}) const;

    /// Whether the device is this computer.
    [[nodiscard]] virtual bool isLocal() const { return false; }
    /// The copy replaces its destination all at once, and can be executed if the original can.
    virtual Result<void> push(const Path& from, const DevicePath& to, const std::stop_token& stop);
    virtual Result<void> pull(const DevicePath& from, const Path& to, const std::stop_token& stop);
    virtual Result<Finished> run(const Command& command, const std::stop_token& stop) = 0;
    /// The process on this computer whose standard streams are those of the command.
    virtual Result<ChildProcess> start(const Command& command) = 0;
    /// If such a process ended because the device cannot be reached, says so.
    [[nodiscard]] virtual std::optional<Error> linkFailure(int /*exitCode*/,
                                                           std::string_view /*errors*/) const {
        return std::nullopt;
    }

private:
    std::chrono::milliseconds timeout_;
};

/// The transport to this computer.
std::unique_ptr<Transport> localTransport();

}  // namespace lowerdeck
