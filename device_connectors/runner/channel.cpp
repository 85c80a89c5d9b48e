#include "device_connectors/runner/channel.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "device_connectors/runner/failure.h"
#include "device_connectors/runner/framing.h"
#include "device_connectors/runner/palette.h"

namespace lowerdeck::runner {
namespace {

constexpr std::size_t bufferSize = 256 << 10;
/// Waking the host for each sample would cost a tiny model more than the inference does.
constexpr std::chrono::milliseconds maxReplyDelay{5};

/// The main thread would not notice while it is stuck in a kernel.
void exitOnceNobodyReads(int output) {
    pollfd watched{.fd = output, .events = 0, .revents = 0};
    while (::poll(&watched, 1, -1) <= 0) continue;
    std::_Exit(EXIT_FAILURE);
}

Blob unpacked(Blob blob, std::size_t size) {
    if (blob->size() == size) return blob;
    std::optional<std::vector<std::byte>> bytes = palette::unpack(*blob, size);
    if (!bytes) throw Failure(Problem::BadRequest);
    return std::make_shared<std::vector<std::byte>>(*std::move(bytes));
}

}  // namespace

Channel::Channel(int timeoutMs)
    : input_(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)),
      output_(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)),
      readAhead_(bufferSize),
      timeoutMs_(timeoutMs) {
    ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);  // a limit on files' sizes then fails the write, which we report
    std::thread(exitOnceNobodyReads, output_).detach();
}

const protocol::Request* Channel::nextRequest() {
    if (std::chrono::steady_clock::now() - flushed_ > maxReplyDelay) flush();
    protocol::FrameHeader header;
    if (!read(std::as_writable_bytes(std::span(&header, 1)))) return nullptr;
    if (!header.valid()) throw Failure(Problem::BadRequest);
    request_.resize(header.messageSize);
    if (!read(std::as_writable_bytes(std::span(request_))) ||
        !flatbuffers::Verifier(request_.data(), request_.size())
             .VerifyBuffer<protocol::Request>(nullptr)) {
        throw Failure(Problem::BadRequest);
    }
    return flatbuffers::GetRoot<protocol::Request>(request_.data());
}

std::vector<Blob> Channel::receive(const protocol::Blobs& blobs, Store& store) {
    for (const std::uint64_t key : *blobs.forget()) store.forget(key);
    std::vector<Blob> received;
    for (const protocol::Blob* item : *blobs.items()) {
        if (item->delivery() == protocol::Delivery::Recalled) {
            received.push_back(unpacked(store.recall(item->key()), item->size()));
            continue;
        }
        auto bytes = std::make_shared<std::vector<std::byte>>(item->sent());
        if (!read(*bytes)) throw Failure(Problem::BadRequest);
        if (item->delivery() == protocol::Delivery::Keep) store.keep(item->key(), bytes);
        received.push_back(unpacked(std::move(bytes), item->size()));
    }
    return received;
}

void Channel::finishReply(protocol::ReplyBody kind, flatbuffers::Offset<void> body) {
    builder_.Finish(protocol::CreateReply(builder_, kind, body));
    const protocol::FrameHeader header{.messageSize = builder_.GetSize()};
    attach(std::as_bytes(std::span(&header, 1)));
    attach(std::as_bytes(std::span(builder_.GetBufferPointer(), builder_.GetSize())));
}

void Channel::attach(std::span<const std::byte> bytes) {
    if (unsent_.size() + bytes.size() <= bufferSize) {
        unsent_.insert(unsent_.end(), bytes.begin(), bytes.end());
        return;
    }
    flush();
    write(bytes);
}

void Channel::flush() {
    write(unsent_);
    unsent_.clear();
    flushed_ = std::chrono::steady_clock::now();
}

bool Channel::read(std::span<std::byte> into) {
    while (!into.empty()) {
        if (unread_.empty()) {
            flush();  // the host may be waiting for a reply before it sends more
            pollfd watched{.fd = input_, .events = POLLIN, .revents = 0};
            if (timeoutMs_ >= 0 && ::poll(&watched, 1, timeoutMs_) == 0) return false;
            const ssize_t count = ::read(input_, readAhead_.data(), readAhead_.size());
            if (count < 0 && errno == EINTR) continue;
            if (count <= 0) return false;
            unread_ = std::span(readAhead_).first(count);
        }
        const std::size_t count = std::min(into.size(), unread_.size());
        std::copy_n(unread_.data(), count, into.data());
        into = into.subspan(count);
        unread_ = unread_.subspan(count);
    }
    return true;
}

void Channel::write(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(output_, bytes.data(), bytes.size());
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) std::_Exit(EXIT_FAILURE);
        bytes = bytes.subspan(count);
    }
}

}  // namespace lowerdeck::runner
