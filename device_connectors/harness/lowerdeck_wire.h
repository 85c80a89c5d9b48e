// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

// The frames that Lowerdeck and the harness exchange. Both sides compile this file.
//
// A frame is a kind (1 byte), a sequence number (4), fields, and the CRC-32 of all that (4).
// Numbers are little-endian. The host sends one request at a time and repeats it until its reply
// arrives. A repeated request gets the same reply again and is not carried out twice.
//
// The bytes that open, close and escape a frame never occur in UTF-8, so a console's text may share
// the stream. Line ends and XON/XOFF are escaped, so a console driver may translate those.

namespace lowerdeck::wire {

constexpr std::uint32_t version = 1;
/// Of a tensor or a trace, in one frame.
constexpr std::size_t maxData = 512;

/// Fields are 32 bits wide unless marked. After the arrow are those of the reply `Done`.
enum class Kind : std::uint8_t {
    /// -> version, program bytes, program CRC, clock Hz, trace clock Hz, bytes of the method pool,
    /// the temp pool and the trace buffer; then the target, a line feed and the runtime's version
    Hello = 1,
    Load = 2,   // method index, whether to trace -> bytes of the method pool used, inputs, outputs
    Write = 3,  // input, offset, data ->
    Run = 4,    // -> cycles (64), trace ticks (64), NPU cycles (64), bytes of the temp pool used
    Read = 5,   // a Source, index, offset, size -> the source's whole size, data

    Done = 0x80,
    Working = 0x81,  // a Load or Run has begun; its reply follows
    Damaged = 0x82,  // a frame arrived that was not whole; it has no sequence number

    // Failures. Each has one field: ExecuTorch's error code, or 0.
    BadRequest = 0x83,
    NotLoaded = 0x84,
    LoadFailed = 0x85,
    RunFailed = 0x86,
    MethodPoolFull = 0x87,
    TempPoolFull = 0x88,
};

/// Kernels and Backends are names, each followed by a line feed.
enum class Source : std::uint8_t { Output, Trace, Kernels, Backends };

constexpr bool isReply(Kind kind) {
    return kind >= Kind::Done;
}

/// As zlib computes it.
inline std::uint32_t crc32(const void* data, std::size_t size) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 16> nibbles{};
        for (std::uint32_t nibble = 0; nibble < nibbles.size(); ++nibble) {
            std::uint32_t crc = nibble;
            for (int bit = 0; bit < 4; ++bit) crc = crc >> 1U ^ ((crc & 1U) != 0 ? 0xEDB88320 : 0);
            nibbles[nibble] = crc;
        }
        return nibbles;
    }();
    std::uint32_t crc = 0xFFFFFFFF;
    for (std::size_t at = 0; at < size; ++at) {
        crc ^= static_cast<const std::uint8_t*>(data)[at];
        crc = crc >> 4U ^ table[crc & 15U];
        crc = crc >> 4U ^ table[crc & 15U];
    }
    return ~crc;
}

constexpr std::uint8_t openByte = 0xC0;
constexpr std::uint8_t closeByte = 0xC1;
constexpr std::uint8_t escapeByte = 0xF5;
constexpr std::uint8_t escapeMask = 0x20;

class Frame {
public:
    Frame() = default;
    Frame(Kind kind, std::uint32_t sequence) { restart(kind, sequence); }

    void restart(Kind kind, std::uint32_t sequence) {
        bytes_[0] = static_cast<std::uint8_t>(kind);
        size_ = 1;
        put32(sequence);
    }
    /// What does not fit is left out.
    void put(const void* data, std::size_t size) {
        const std::size_t room = bytes_.size() - crcBytes - size_;
        size = size < room ? size : room;
        if (size > 0) std::memcpy(bytes_.data() + size_, data, size);
        size_ += size;
    }
    void put32(std::uint32_t number) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            const auto byte = static_cast<std::uint8_t>(number >> shift);
            put(&byte, 1);
        }
    }
    void put64(std::uint64_t number) {
        put32(static_cast<std::uint32_t>(number));
        put32(static_cast<std::uint32_t>(number >> 32U));
    }

    [[nodiscard]] Kind kind() const { return static_cast<Kind>(bytes_[0]); }
    [[nodiscard]] std::uint32_t sequence() const { return numberAt(1); }
    /// The next field, or 0 past the end.
    std::uint32_t take32() {
        if (restSize() < 4) return 0;
        taken_ += 4;
        return numberAt(taken_ - 4);
    }
    std::uint64_t take64() {
        const std::uint64_t low = take32();
        return low | std::uint64_t{take32()} << 32U;
    }
    [[nodiscard]] const std::uint8_t* rest() const { return bytes_.data() + taken_; }
    [[nodiscard]] std::size_t restSize() const { return size_ > taken_ ? size_ - taken_ : 0; }

    /// Calls `emit` with each byte to send.
    template <typename Emit>
    void encode(Emit emit) const {
        const std::uint32_t crc = crc32(bytes_.data(), size_);
        emit(openByte);
        for (std::size_t at = 0; at < size_ + crcBytes; ++at) {
            const auto byte =
                at < size_ ? bytes_[at] : static_cast<std::uint8_t>(crc >> 8 * (at - size_));
            if (needsEscape(byte)) emit(escapeByte);
            emit(static_cast<std::uint8_t>(needsEscape(byte) ? byte ^ escapeMask : byte));
        }
        emit(closeByte);
    }

private:
    friend class Decoder;
    static constexpr std::size_t headBytes = 5;
    static constexpr std::size_t crcBytes = 4;

    static constexpr bool needsEscape(std::uint8_t byte) {
        return byte == openByte || byte == closeByte || byte == escapeByte || byte == '\n' ||
               byte == '\r' || byte == 0x11 || byte == 0x13;
    }
    [[nodiscard]] std::uint32_t numberAt(std::size_t at) const {
        std::uint32_t number = 0;
        for (std::size_t index = 4; index-- > 0;) number = number << 8U | bytes_[at + index];
        return number;
    }

    std::array<std::uint8_t, maxData + 32> bytes_{};
    std::size_t size_ = 0;
    std::size_t taken_ = headBytes;
};

/// Finds frames in a stream. After any damage it is in step again at the next frame.
class Decoder {
public:
    enum class Event : std::uint8_t { Nothing, Text, Whole, Damaged };

    Event feed(std::uint8_t byte) {
        if (byte == openByte) {
            inside_ = true;
            escaped_ = false;
            frame_.size_ = 0;
            return Event::Nothing;
        }
        if (byte == closeByte) return close();
        if (!inside_) return Event::Text;
        if (byte == '\n' || frame_.size_ == frame_.bytes_.size()) {
            inside_ = false;
            return Event::Damaged;
        }
        if (byte != escapeByte) frame_.bytes_[frame_.size_++] = escaped_ ? byte ^ escapeMask : byte;
        escaped_ = byte == escapeByte;
        return Event::Nothing;
    }

    /// After the event `Whole`, until the next byte.
    Frame& frame() { return frame_; }

private:
    Event close() {
        const bool opened = inside_;
        inside_ = false;
        if (!opened || frame_.size_ < Frame::headBytes + Frame::crcBytes) return Event::Damaged;
        frame_.size_ -= Frame::crcBytes;
        frame_.taken_ = Frame::headBytes;
        const bool whole =
            crc32(frame_.bytes_.data(), frame_.size_) == frame_.numberAt(frame_.size_);
        return whole ? Event::Whole : Event::Damaged;
    }

    Frame frame_;
    bool inside_ = false;
    bool escaped_ = false;
};

}  // namespace lowerdeck::wire
