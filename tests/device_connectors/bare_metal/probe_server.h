#pragma once

#include <atomic>
#include <thread>

#include "compiler_core/base/child_process.h"
#include "device_connectors/bare_metal/stream.h"
#include "tests/device_connectors/bare_metal/support.h"

namespace lowerdeck::test {

/// A real GDB server and a console on loopback ports, for a Cortex-M55 in QEMU; see probe/serve.py.
/// Under pyOCD the firmware and the program lie in flash. The link to the server can be spoiled.
class ProbeServer {
public:
    /// "pyocd", "openocd" or "qemu".
    explicit ProbeServer(const std::string& server);
    static bool isInstalled(const std::string& server);

    /// With overwriting agreed to.
    [[nodiscard]] DeviceSettings settings() const;
    void setPower(bool on);
    /// Another client, which goes straight to the server.
    [[nodiscard]] bare_metal::Stream connect() const;

    AwkwardFolder folder;
    Path board = makeAdderBoard(folder.path);
    std::atomic<bool> dropping = false;
    std::atomic<bool> silent = false;
    std::atomic<bool> babbling = false;
    /// Puts a notification before each reply, as OpenOCD does after 0.12 when it is slow.
    std::atomic<bool> keepingAlive = false;
    std::atomic<int> erasedBlocks = 0;

private:
    using Stream = bare_metal::Stream;

    void relayOnce();

    ChildProcess process_;
    std::string serverPort_;
    std::string consolePort_;
    Descriptor listener_;
    std::optional<Stream> client_;
    std::optional<Stream> server_;
    std::jthread thread_;
};

}  // namespace lowerdeck::test
