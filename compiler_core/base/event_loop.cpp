#include "compiler_core/base/event_loop.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <system_error>

namespace lowerdeck {
namespace {

/// libuv writes with write(2), which raises SIGPIPE if the reader has gone. The process cannot
/// just ignore that signal: it is what ends `lowerdeck-cli ... | head`.
void withoutSigpipe(const std::function<void()>& work) {
    sigset_t pipe;
    sigset_t before;
    ::sigemptyset(&pipe);
    ::sigaddset(&pipe, SIGPIPE);
    ::pthread_sigmask(SIG_BLOCK, &pipe, &before);
    work();
    const timespec now{};
    ::sigtimedwait(&pipe, nullptr, &now);
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace

EventLoop::~EventLoop() {
    if (!open_) return;
    const auto close = [](uv_handle_t* handle, void* /*unused*/) {
        if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
    };
    uv_walk(&loop_, close, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
}

Result<void> EventLoop::open() {
    // libuv aborts if it is handed the number of a standard stream that the caller had closed.
    for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
    }
    LD_TRY(uvResult(uv_loop_init(&loop_)));
    open_ = true;
    uv_timer_init(&loop_, &timer_);
    return uvResult(uv_async_init(&loop_, &wakeUp_, nullptr));
}

Result<void> EventLoop::run(std::chrono::milliseconds timeout, const std::stop_token& stop) {
    const std::stop_callback onStop(stop, [this] { uv_async_send(&wakeUp_); });
    // A timer that is due before the loop polls would leave that poll with no time limit.
    const auto onTimeout = [](uv_timer_t* timer) { uv_stop(timer->loop); };
    uv_update_time(&loop_);
    uv_timer_start(&timer_, onTimeout, std::max<std::int64_t>(timeout.count(), 0), 0);
    withoutSigpipe([&] { uv_run(&loop_, UV_RUN_ONCE); });
    uv_timer_stop(&timer_);
    if (stop.stop_requested()) return fail("cancelled").as(ErrorKind::Cancelled);
    return {};
}

Result<bool> EventLoop::runUntil(const std::function<bool()>& done,
                                 std::chrono::milliseconds timeout, const std::stop_token& stop,
                                 const std::function<std::size_t()>& activity) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point start = Clock::now();
    for (std::chrono::milliseconds waited{0}; !done();) {
        if (waited > timeout) return false;
        const std::size_t before = activity ? activity() : 0;
        LD_TRY(run(timeout - waited, stop));
        if (activity && activity() != before) start = Clock::now();
        waited = std::chrono::ceil<std::chrono::milliseconds>(Clock::now() - start);
    }
    return true;
}

Result<void> BufferedStream::readFrom(EventLoop& loop, int descriptor) {
    uv_pipe_init(loop.get(), &handle_.pipe, 0);
    LD_TRY(uvResult(uv_pipe_open(&handle_.pipe, descriptor)));
    return startReading();
}

Result<void> BufferedStream::startReading() {
    handle_.handle.data = this;
    const auto allocate = [](uv_handle_t* handle, std::size_t /*suggested*/, uv_buf_t* buffer) {
        auto& block = static_cast<BufferedStream*>(handle->data)->block_;
        *buffer = {block.data(), block.size()};
    };
    const auto onRead = [](uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
        BufferedStream& self = *static_cast<BufferedStream*>(stream->data);
        if (self.available() > 2 * self.maxBuffered_) self.take(self.maxBuffered_);
        if (count > 0) self.received_.append(buffer->base, count);
        if (count < 0) self.ended_ = true;
    };
    return uvResult(uv_read_start(&handle_.stream, allocate, onRead));
}

void BufferedStream::write(std::vector<Bytes> pieces) {
    struct Write : uv_write_t {
        std::vector<Bytes> pieces;
        bool* ended;
    };
    std::vector<uv_buf_t> buffers;
    for (const Bytes& piece : pieces) {
        if (!piece.empty())
            buffers.push_back({const_cast<char*>(piece.text().data()), piece.size()});
    }
    if (buffers.empty()) return;
    const auto onWritten = [](uv_write_t* request, int status) {
        const std::unique_ptr<Write> finished(static_cast<Write*>(request));
        if (status < 0) *finished->ended = true;
    };
    withoutSigpipe([&] {
        auto* request = new Write{{}, std::move(pieces), &ended_};
        const int status =
            uv_write(request, &handle_.stream, buffers.data(), buffers.size(), onWritten);
        if (status < 0) onWritten(request, status);
    });
}

void BufferedStream::shutDown() {
    uv_shutdown(&shutdown_, &handle_.stream, nullptr);
}

std::string BufferedStream::take(std::size_t size) {
    if (taken_ == 0 && size >= received_.size()) return std::exchange(received_, {});
    std::string text = received_.substr(taken_, size);
    taken_ += text.size();
    if (taken_ >= received_.size() / 2) received_.erase(0, std::exchange(taken_, 0));
    return text;
}

Result<void> uvResult(int status) {
    if (status >= 0) return {};
    return fail("{}", std::generic_category().message(-status));
}

}  // namespace lowerdeck
