#pragma once

#include <optional>

#include "compiler_core/base/progress.h"
#include "device_connectors/bare_metal/stream.h"

namespace lowerdeck::bare_metal {

/// The host's end of the protocol of NXP's executorch_modelrunner. Its frames have no sequence
/// numbers, and the firmware waits for ever for the rest of one, so after any mishap both sides
/// must be brought back into step.
class ModelrunnerClient {
public:
    struct Inference {
        std::vector<Bytes> outputs;
        std::chrono::microseconds time{};
    };

    /// `timeout` is for all that is not an inference, on top of the time on the wire.
    ModelrunnerClient(Stream stream, std::int64_t baud, Milliseconds timeout,
                      const Progress& progress);

    /// Ends a frame that was cut short, and discards stale answers.
    Result<void> synchronize();
    Result<void> load(const Bytes& program);
    /// One whose answer was damaged is run again, unless the program has state.
    Result<Inference> infer(const Bytes& input, bool hasState, Milliseconds timeout);

    /// The last of what came between the frames.
    [[nodiscard]] const std::string& console() const { return console_; }

private:
    struct Frame {
        std::uint8_t kind = 0;
        std::string payload;
        bool damaged = false;
    };

    [[nodiscard]] Milliseconds timeOnWire(std::size_t bytes) const;
    Result<void> write(std::string_view bytes, std::string_view step = {});
    void skip(std::size_t bytes);
    /// None if nothing like a frame has come by then.
    Result<std::optional<Frame>> receive(Clock::time_point deadline);
    Result<bool> awaitKind(std::uint8_t kind, Milliseconds wait);
    Result<void> upload(std::uint8_t command, const Bytes& payload, std::string_view step);

    Stream stream_;
    std::int64_t baud_;
    Milliseconds timeout_;
    const Progress& progress_;
    std::string received_;
    std::string console_;
};

}  // namespace lowerdeck::bare_metal
