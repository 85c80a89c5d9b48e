#pragma once

#include <uv.h>

#include <array>
#include <chrono>
#include <functional>
#include <stop_token>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/result.h"

namespace lowerdeck {

/// A libuv loop that blocking code runs while it waits. Any thread may use it, one at a time.
class EventLoop {
public:
    EventLoop() = default;
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    /// Closes every handle, so declare the loop after the handles and requests that it serves.
    ~EventLoop();

    Result<void> open();
    uv_loop_t* get() { return &loop_; }
    /// Waits for events and runs their callbacks. Returns after the first batch of them, after
    /// `timeout`, or with ErrorKind::Cancelled.
    Result<void> run(std::chrono::milliseconds timeout, const std::stop_token& stop = {});
    /// Runs until `done`, and is false if that takes longer than `timeout`. The time starts again
    /// whenever `activity` gives another value.
    Result<bool> runUntil(const std::function<bool()>& done, std::chrono::milliseconds timeout,
                          const std::stop_token& stop,
                          const std::function<std::size_t()>& activity = {});

private:
    uv_loop_t loop_{};
    uv_timer_t timer_{};
    uv_async_t wakeUp_{};
    bool open_ = false;
};

/// Buffers a pipe, socket or terminal in both directions while its loop runs.
class BufferedStream {
public:
    /// Beyond twice `maxBuffered`, the oldest input is dropped.
    explicit BufferedStream(std::size_t maxBuffered = SIZE_MAX / 2) : maxBuffered_(maxBuffered) {}
    BufferedStream(const BufferedStream&) = delete;
    BufferedStream& operator=(const BufferedStream&) = delete;

    /// For the caller to initialize as one kind of stream.
    uv_any_handle& handle() { return handle_; }
    /// Initializes the handle on a descriptor, which it takes over, and starts reading.
    Result<void> readFrom(EventLoop& loop, int descriptor);
    Result<void> startReading();

    void write(std::vector<Bytes> pieces);
    /// The other side sees the end of its input once all is written.
    void shutDown();
    [[nodiscard]] std::size_t unsent() const { return handle_.stream.write_queue_size; }

    [[nodiscard]] std::size_t available() const { return received_.size() - taken_; }
    std::string take(std::size_t size = std::string::npos);
    /// The other side has gone.
    [[nodiscard]] bool ended() const { return ended_; }

private:
    uv_any_handle handle_{};
    uv_shutdown_t shutdown_{};
    std::size_t maxBuffered_;
    std::array<char, 1 << 16> block_;  // NOLINT(*-member-init): filled by each read
    std::string received_;
    std::size_t taken_ = 0;
    bool ended_ = false;
};

/// Fails with the system's words for a negative libuv status.
Result<void> uvResult(int status);

/// libuv's handles are C structs that begin with their base's members.
template <typename Base = uv_handle_t, typename Handle>
Base* uvBase(Handle& handle) {
    return reinterpret_cast<Base*>(&handle);
}

}  // namespace lowerdeck
