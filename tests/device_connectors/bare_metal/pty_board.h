#pragma once

#include <atomic>
#include <mutex>
#include <random>
#include <thread>

#include "device_connectors/connector.h"
#include "device_connectors/harness/lowerdeck_harness.h"
#include "tests/device_connectors/bare_metal/support.h"

namespace lowerdeck::test {

/// A pseudo-terminal under a fixed name, which can vanish as a USB port does.
class Pty {
public:
    explicit Pty(Path link) : link_(std::move(link)) { plug(); }
    Pty(const Pty&) = delete;
    ~Pty() { unplug(); }

    void plug();
    void unplug();
    void write(std::string_view bytes);
    /// Waits a moment at most.
    std::string read();

private:
    Path link_;
    std::mutex mutex_;
    int near_ = -1;
    int far_ = -1;  // kept open, or the near end would hang up between clients
};

/// A board on a thread: the harness's own source on this computer's runtime, behind a
/// pseudo-terminal. Its flash command copies the export, whose pool sizes it then uses. Only one
/// may exist at a time.
class PtyBoard {
public:
    PtyBoard();
    ~PtyBoard();

    [[nodiscard]] DeviceSettings settings() const;
    /// Boots again before it takes another byte.
    void restart() { restart_ = true; }

    AwkwardFolder folder;
    Pty pty{folder.path / "tty"};

    // Set these before the first flash.
    harness::Board board;
    std::size_t methodPoolBytes = 0;  // instead of the exported size
    bool echoes = false;

    std::atomic<double> lossRate = 0;  // of bytes, each way; as many again are altered
    std::atomic<bool> silent = false;
    enum class Babble : std::uint8_t { None, WithoutFrames, InFrames };
    std::atomic<Babble> babbling = Babble::None;
    std::atomic<int> flashes = 0;
    std::atomic<int> harmedBytes = 0;

private:
    void boot();
    int nextByte();
    void send(std::string_view bytes);
    std::string harmed(std::string_view bytes);

    std::atomic<bool> restart_ = false;
    std::atomic<bool> off_ = false;
    std::string program_;
    std::string config_;
    std::string received_;
    std::size_t taken_ = 0;
    std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): a failure must repeat
    std::jthread thread_;
};

}  // namespace lowerdeck::test
