#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "device_connectors/runner/store.h"
#include "runner/protocol_generated.h"

namespace lowerdeck::runner {

/// The runner's end of the protocol. It exits the process when the host goes away.
class Channel {
public:
    /// Takes over the standard streams: from now on, whatever is printed goes to standard error.
    /// The input counts as ended after a silence of `timeoutMs`, unless that is negative.
    explicit Channel(int timeoutMs);

    /// Valid until the next call. Null at the end of the input.
    const protocol::Request* nextRequest();
    /// Reads the bytes that follow a request, or recalls them.
    std::vector<Blob> receive(const protocol::Blobs& blobs, Store& store);

    /// `build` makes the reply's table in the builder that it is given.
    template <typename Build>
    void reply(Build build) {
        builder_.Clear();
        finishReply(build(builder_));
    }
    /// Adds bulk data to the last reply.
    void attach(std::span<const std::byte> bytes);
    /// Replies are gathered for a few milliseconds while more requests wait; this sends them now.
    void flush();

private:
    template <typename Table>
    void finishReply(flatbuffers::Offset<Table> body) {
        finishReply(protocol::ReplyBodyTraits<Table>::enum_value, body.Union());
    }
    void finishReply(protocol::ReplyBody kind, flatbuffers::Offset<void> body);
    [[nodiscard]] bool read(std::span<std::byte> into);
    void write(std::span<const std::byte> bytes) const;

    int input_;
    int output_;
    std::vector<std::byte> readAhead_;
    std::span<const std::byte> unread_;  // part of `readAhead_`
    std::vector<std::byte> unsent_;
    std::chrono::steady_clock::time_point flushed_;
    std::vector<std::uint8_t> request_;
    flatbuffers::FlatBufferBuilder builder_;
    int timeoutMs_;
};

}  // namespace lowerdeck::runner
