#pragma once

#include <vector>

#include "device_connectors/bare_metal/stream.h"
#include "device_connectors/harness/lowerdeck_wire.h"

namespace lowerdeck::bare_metal {

/// What a harness says about its firmware.
struct Greeting {
    std::uint32_t version = 0;  // of the protocol; if it is not ours, the rest is unset
    std::uint32_t programBytes = 0;
    std::uint32_t programCrc = 0;
    std::uint32_t clockHz = 0;
    std::uint32_t traceClockHz = 0;
    std::uint32_t methodPool = 0;
    std::uint32_t tempPool = 0;
    std::uint32_t traceBuffer = 0;
    std::string target;
    std::string runtime;

    [[nodiscard]] bool holds(const Bytes& program) const;
};

struct LoadedSizes {
    std::uint32_t methodPoolUsed = 0;
    std::uint32_t inputs = 0;
    std::uint32_t outputs = 0;
};

struct RunFigures {
    std::uint64_t cycles = 0;
    std::uint64_t traceTicks = 0;  // the same time by the ETDump's clock
    std::uint64_t npuCycles = 0;
    std::uint32_t tempPoolUsed = 0;
};

/// The host's end of the harness's protocol. It repeats what is lost or damaged, in smaller frames
/// while that goes on, until the timeout runs out.
class HarnessClient {
public:
    HarnessClient(Stream stream, std::int64_t baud, Timeout timeout);

    void setTimeout(Timeout timeout) { timeout_ = std::move(timeout); }

    Result<Greeting> greet();
    /// The method starts from its initial state.
    Result<LoadedSizes> load(std::size_t methodIndex, bool traced);
    Result<void> write(std::size_t input, const Bytes& bytes);
    Result<RunFigures> run();
    Result<Bytes> read(wire::Source source, std::size_t index = 0);
    /// Of the kernels or the back ends.
    Result<std::vector<std::string>> names(wire::Source source);

    /// What `greet` last returned.
    [[nodiscard]] const Greeting& greeting() const { return greeting_; }
    /// What the firmware has printed between frames.
    [[nodiscard]] const std::string& console() const { return console_; }
    [[nodiscard]] std::size_t repeats() const { return repeats_; }

private:
    /// What a piece of the stream meant for the request that is out.
    struct Heard {
        std::optional<wire::Frame> reply;
        bool working = false;
        bool damage = false;
        int noise = 0;  // bytes outside frames that are not text
    };

    wire::Frame next(wire::Kind kind) { return {kind, ++sequence_}; }
    Heard hear(std::string_view bytes);
    Result<wire::Frame> awaitReply(const std::string& request);
    Result<wire::Frame> exchange(const wire::Frame& request);
    [[nodiscard]] Error refusal(wire::Frame& reply) const;

    Stream stream_;
    Milliseconds turnaround_;  // for the longest request and its reply
    Timeout timeout_;
    wire::Decoder decoder_;
    std::uint32_t sequence_;
    std::size_t chunk_ = wire::maxData;
    Milliseconds maxWorkTime_{};
    Greeting greeting_;
    std::string console_;
    std::size_t repeats_ = 0;
};

}  // namespace lowerdeck::bare_metal
