#include "device_connectors/bare_metal/modelrunner_client.h"

#include <algorithm>

#include "device_connectors/bare_metal/console_log.h"

namespace lowerdeck::bare_metal {
namespace {

/// A frame is the two marks, its kind, a 32-bit length, the payload, and a CRC of all but the
/// marks. Numbers are little-endian.
namespace modelrunner {

constexpr std::string_view marks = "\x55\xAA";
constexpr std::size_t headerBytes = 7;
constexpr std::size_t crcBytes = 2;
constexpr std::size_t largestProgram = 384 << 10;
constexpr std::size_t largestAnswer = 1 << 20;
constexpr int tries = 4;

// The kinds of frame that it takes, of which the first is none, and those that it gives.
constexpr std::uint8_t unknownCommand = 0x00;
constexpr std::uint8_t loadModel = 0x01;
constexpr std::uint8_t loadInput = 0x02;
constexpr std::uint8_t run = 0x03;
constexpr std::uint8_t getInfo = 0x04;
constexpr std::uint8_t done = 0x81;
constexpr std::uint8_t info = 0x82;
constexpr std::uint8_t result = 0x83;
constexpr std::uint8_t refusal = 0xC0;

/// CRC-16/CCITT-FALSE.
std::uint16_t crcOf(std::string_view bytes) {
    unsigned crc = 0xFFFF;
    for (const unsigned char byte : bytes) {
        crc ^= unsigned{byte} << 8;
        for (int bit = 0; bit < 8; ++bit) crc = (crc << 1) ^ ((crc & 0x8000) != 0 ? 0x1021 : 0);
    }
    return static_cast<std::uint16_t>(crc);
}

std::uint64_t numberIn(std::string_view bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = bytes.size(); i-- > 0;)
        number = number << 8 | static_cast<unsigned char>(bytes[i]);
    return number;
}

std::string frameOf(std::uint8_t kind, std::string_view payload = {}) {
    std::string frame(marks);
    const auto append = [&](std::uint64_t number, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) frame += static_cast<char>(number >> (8 * i));
    };
    append(kind, 1);
    append(payload.size(), 4);
    frame += payload;
    append(crcOf(std::string_view(frame).substr(marks.size())), crcBytes);
    return frame;
}

/// None where the refusal only says that our frame arrived damaged.
std::optional<Error> reasonIn(std::string_view payload) {
    const std::uint64_t code = numberIn(payload.substr(0, 1));
    switch (code) {
        case 0x01:
        case 0x02: return std::nullopt;
        case 0x03: return fail("the program is too large for the firmware's buffer");
        case 0x05: return fail("the firmware refuses the input; NXP's build takes up to 256 KiB");
        case 0x07:
            return fail(
                "the program failed on the board, or its outputs exceed the firmware's buffer");
        case 0x08: return fail("the board has lost the program; it may have restarted");
        case 0x10:
        case 0x11:
        case 0x12: return fail("the firmware's ExecuTorch cannot read the program");
        case 0x13: return fail("the program's tensors do not fit the firmware's method pool");
        case 0x14:
            return fail(
                "the firmware cannot load the method: it may lack a kernel or memory, or have "
                "another version of Neutron's software than the converter");
        default: return fail("the firmware gave error {}", fmt::format("{:#04x}", code));
    }
}

Error tooNoisy() {
    return fail("garbage keeps getting into the frames; check the cable and the baud rate");
}

/// The time and the number of outputs; then for each its type, rank, sizes, length and bytes.
Result<ModelrunnerClient::Inference> inferenceIn(std::string_view payload) {
    bool whole = true;
    const auto take = [&](std::size_t size) {
        whole = whole && size <= payload.size();
        const std::string_view bytes = payload.substr(0, size);
        payload.remove_prefix(bytes.size());
        return bytes;
    };
    ModelrunnerClient::Inference inference{.time = std::chrono::microseconds(numberIn(take(8)))};
    for (std::uint64_t count = numberIn(take(1)); count > 0; --count) {
        take(1);
        take(4 * numberIn(take(1)));
        const std::string_view bytes = take(numberIn(take(4)));
        inference.outputs.push_back(Bytes::copyOf(std::as_bytes(std::span(bytes))));
    }
    if (whole && payload.empty()) return inference;
    return fail("the firmware's results have another form than those of executorch_modelrunner");
}

}  // namespace modelrunner
}  // namespace

ModelrunnerClient::ModelrunnerClient(Stream stream, std::int64_t baud, Milliseconds timeout,
                                     const Progress& progress)
    : stream_(std::move(stream)), baud_(baud), timeout_(timeout), progress_(progress) {}

Milliseconds ModelrunnerClient::timeOnWire(std::size_t bytes) const {
    return Milliseconds(static_cast<std::int64_t>(bytes) * 10'000 / baud_);
}

Result<void> ModelrunnerClient::write(std::string_view bytes, std::string_view step) {
    constexpr std::size_t block = 2048;
    const Timeout timeout{timeout_ + timeOnWire(bytes.size()), progress_.stop};
    for (std::size_t sent = 0; sent < bytes.size(); sent += block) {
        LD_TRY(step.empty() ? timeout.unlessCancelled()
                            : progress_.report(step, sent, bytes.size()));
        LD_TRY(stream_.write(bytes.substr(sent, block), timeout));
    }
    return {};
}

void ModelrunnerClient::skip(std::size_t bytes) {
    appendConsole(console_, std::string_view(received_).substr(0, bytes));
    received_.erase(0, bytes);
}

Result<std::optional<ModelrunnerClient::Frame>> ModelrunnerClient::receive(
    Clock::time_point deadline) {
    using namespace modelrunner;
    for (bool begun = false;;) {
        const std::size_t unfinished = received_.ends_with(marks[0]) ? 1 : 0;
        skip(std::min(received_.find(marks), received_.size() - unfinished));
        if (received_.size() >= headerBytes) {
            const std::string_view bytes = received_;
            const auto kind = static_cast<std::uint8_t>(bytes[2]);
            const std::size_t size = numberIn(bytes.substr(3, 4));
            if (!isAmong(kind, {done, info, result, refusal}) || size > largestAnswer) {
                skip(1);
                continue;
            }
            const std::size_t end = headerBytes + size;
            if (!std::exchange(begun, true)) deadline = Clock::now() + timeout_ + timeOnWire(end);
            if (bytes.size() >= end + crcBytes) {
                const bool damaged = crcOf(bytes.substr(marks.size(), end - marks.size())) !=
                                     numberIn(bytes.substr(end, crcBytes));
                Frame frame{kind, std::string(bytes.substr(headerBytes, size)), damaged};
                received_.erase(0, end + crcBytes);
                return frame;
            }
        }
        if (Clock::now() > deadline) {
            if (!begun) return std::nullopt;
            received_.clear();
            return Frame{.damaged = true};
        }
        LD_TRY(Progress{progress_.stop}.report({}));
        received_ += LD_TRY(stream_.read(waitSlice));
    }
}

Result<bool> ModelrunnerClient::awaitKind(std::uint8_t kind, Milliseconds wait) {
    const auto deadline = Clock::now() + wait;
    do {
        const std::optional<Frame> frame = LD_TRY(receive(deadline));
        if (frame && !frame->damaged && frame->kind == kind) return true;
    } while (Clock::now() < deadline);
    return false;
}

/// Zeros fill up a frame that the firmware is in, and mean nothing between frames. Of the many
/// questions that this takes, the last is of another kind, so its answer ends the stale ones.
Result<void> ModelrunnerClient::synchronize() {
    using namespace modelrunner;
    constexpr Milliseconds round{100};
    const Milliseconds limit = timeout_ + timeOnWire(largestProgram);
    const auto deadline = Clock::now() + limit;
    for (std::size_t zeros = headerBytes; Clock::now() < deadline;
         zeros = baud_ * round.count() / 10'000) {
        LD_TRY(progress_.report("Connecting"));
        const auto next = Clock::now() + round;
        LD_TRY(write(std::string(zeros, '\0') + frameOf(getInfo)));
        if (!LD_TRY(awaitKind(info, std::chrono::ceil<Milliseconds>(next - Clock::now()))))
            continue;
        LD_TRY(write(frameOf(unknownCommand)));
        if (LD_TRY(awaitKind(refusal, timeout_ / 2))) return {};
    }
    return fail("executorch_modelrunner did not answer on {} for {}; flash it, or reset the board",
                stream_.name(), Timeout{std::chrono::floor<std::chrono::seconds>(limit)}.text());
}

Result<void> ModelrunnerClient::upload(std::uint8_t command, const Bytes& payload,
                                       std::string_view step) {
    using namespace modelrunner;
    const std::string frame = frameOf(command, payload.text());
    for (int attempt = 0; attempt < tries; ++attempt) {
        if (attempt > 0) LD_TRY(synchronize());
        const auto arrival = Clock::now() + timeOnWire(frame.size());
        LD_TRY(write(frame, step));
        const std::optional<Frame> answer =
            LD_TRY(receive(std::max(arrival, Clock::now()) + timeout_));
        if (!answer || answer->damaged) continue;
        if (answer->kind == done) return {};
        if (answer->kind != refusal) continue;
        if (std::optional<Error> reason = reasonIn(answer->payload)) return *std::move(reason);
    }
    return tooNoisy();
}

Result<void> ModelrunnerClient::load(const Bytes& program) {
    return upload(modelrunner::loadModel, program, "Sending the program");
}

Result<ModelrunnerClient::Inference> ModelrunnerClient::infer(const Bytes& input, bool hasState,
                                                              Milliseconds timeout) {
    using namespace modelrunner;
    for (int attempt = 0; attempt < tries; ++attempt) {
        if (attempt > 0) LD_TRY(synchronize());
        LD_TRY(upload(loadInput, input, {}));
        LD_TRY(write(frameOf(run)));
        const std::optional<Frame> answer = LD_TRY(receive(Clock::now() + timeout));
        if (!answer) return fail("the board did not answer for {}", Timeout{timeout}.text());
        if (!answer->damaged && answer->kind == result) return inferenceIn(answer->payload);
        if (!answer->damaged && answer->kind == refusal) {
            if (std::optional<Error> reason = reasonIn(answer->payload)) return *std::move(reason);
        } else if (hasState) {
            return fail("garbage got into an answer, and a program with state cannot run twice");
        }
    }
    return tooNoisy();
}

}  // namespace lowerdeck::bare_metal
