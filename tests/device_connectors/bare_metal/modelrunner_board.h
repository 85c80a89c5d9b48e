#pragma once

#include <atomic>
#include <thread>

#include "tests/device_connectors/bare_metal/pty_board.h"

namespace lowerdeck::test {

/// Behaves as the source of NXP's executorch_modelrunner does, on a thread behind a
/// pseudo-terminal, and runs its programs on this computer. It shares no code with our client.
class ModelrunnerBoard {
public:
    ModelrunnerBoard();
    ~ModelrunnerBoard();

    [[nodiscard]] DeviceSettings settings() const;

    static constexpr std::uint64_t microseconds = 848;  // what it says that each run took

    AwkwardFolder folder;
    Pty pty{folder.path / "tty"};

    std::atomic<bool> restart = false;  // before it takes another byte
    std::atomic<bool> silent = false;
    std::atomic<bool> garbles = false;  // all that it sends
    /// Each counts down with the bytes that pass, and harms the one at which it reaches 0.
    std::atomic<int> loseReceivedIn = -1;
    std::atomic<int> alterReceivedIn = -1;
    std::atomic<int> alterSentIn = -1;
    std::atomic<int> runs = 0;

private:
    void boot();
    std::string read(std::size_t size);
    void send(std::uint8_t status, const std::string& payload);
    void handle(std::uint8_t command, const std::string& payload);
    std::uint8_t load(const std::string& bytes);
    void run();

    std::atomic<bool> off_ = false;
    std::string received_;
    std::unique_ptr<Device> runtime_;
    std::optional<Bytes> program_;
    std::optional<Bytes> input_;
    std::jthread thread_;
};

}  // namespace lowerdeck::test
