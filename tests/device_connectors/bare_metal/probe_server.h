#pragma once

#include <atomic>
#include <thread>

#include "device_connectors/bare_metal/emulator.h"
#include "tests/device_connectors/bare_metal/support.h"

namespace lowerdeck::test {

/// A GDB server and a console on loopback ports. Each client gets a blank Cortex-M55 in QEMU.
/// Unless `admitsQemu`, the server poses as a debug probe's: it resets with "reset halt", offers
/// checksums, and has flash where the firmware and the program go.
class ProbeServer {
public:
    explicit ProbeServer(bool admitsQemu = false);

    [[nodiscard]] DeviceSettings settings() const;

    AwkwardFolder folder;
    Path board = makeAdderBoard(folder.path);
    std::atomic<bool> dropping = false;
    std::atomic<bool> targetGone = false;
    std::atomic<bool> silent = false;
    std::atomic<bool> babbling = false;
    std::atomic<int> erasedBlocks = 0;

private:
    using Stream = bare_metal::Stream;

    void serveOnce();
    std::string askQemu(const std::string& payload);
    std::optional<std::string> answer(const std::string& payload);
    std::optional<std::string> answerAsProbe(const std::string& payload);
    void writeMemory(std::uint64_t address, std::string_view bytes);

    bool admitsQemu_;
    Descriptor gdbListener_;
    Descriptor consoleListener_;
    std::optional<Stream> client_;
    std::optional<Stream> console_;
    std::optional<bare_metal::Emulator> qemu_;
    std::string fromClient_;
    std::string fromQemu_;
    std::jthread thread_;
};

}  // namespace lowerdeck::test
