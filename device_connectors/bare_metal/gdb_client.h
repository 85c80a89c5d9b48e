#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler_core/base/progress.h"
#include "device_connectors/bare_metal/stream.h"
#include "device_connectors/formats/elf_file.h"

namespace lowerdeck::bare_metal {

/// As every server numbers a Cortex-M's.
enum class Register : std::uint8_t { R0 = 0, R1 = 1, R2 = 2, R3 = 3, Sp = 13, Lr = 14, Pc = 15 };

struct FlashRegion {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
    std::uint64_t blockSize = 0;  // what is erased at once
};

/// Speaks GDB's remote protocol, in all-stop mode. TCP does not damage bytes, so anything
/// ill-formed ends the connection: after a failure the client is of no further use.
class GdbClient {
public:
    static Result<GdbClient> attach(Stream stream, const Timeout& timeout);

    void setTimeout(Timeout timeout) { timeout_ = std::move(timeout); }
    [[nodiscard]] const std::string& name() const { return stream_.name(); }
    [[nodiscard]] bool isQemu() const { return qemu_; }
    /// Null for an address in RAM, and where the server has no memory map.
    [[nodiscard]] const FlashRegion* flashAt(std::uint64_t address) const;

    Result<Bytes> read(std::uint32_t address, std::size_t size);
    Result<std::uint32_t> readWord(std::uint32_t address);
    Result<void> write(const Placed& part);
    /// Whether the memory has these bytes. Asking this of flash may overwrite some RAM.
    Result<bool> holds(const Placed& part);
    /// Erases the blocks, which are whole and in order, and programs them.
    Result<void> writeFlash(std::span<const Placed> blocks);

    Result<std::uint32_t> get(Register which);
    Result<void> set(Register which, std::uint32_t value);
    Result<void> addBreakpoint(std::uint32_t address);
    Result<void> removeBreakpoint(std::uint32_t address);
    Result<void> removeBreakpoints();
    /// Runs a monitor command that should reset the core and halt it. If it has not, this returns
    /// why, in the server's words where it has any.
    Result<std::optional<std::string>> reset(std::string_view command);

    Result<void> resume();
    /// Whether the core has stopped, within `wait`.
    Result<bool> stopped(Milliseconds wait);
    Result<void> interrupt();
    /// Halts the core if it runs, takes our breakpoints out and lets go, as far as that still
    /// works.
    void leave();

private:
    explicit GdbClient(Stream stream) : stream_(std::move(stream)) {}

    Result<void> send(std::string_view payload);
    Result<std::optional<std::string>> takePacket(Milliseconds wait);
    /// `output` gets the text that the server prints meanwhile.
    Result<std::string> request(std::string_view payload, std::string* output = nullptr);
    Result<void> command(std::string_view payload, const Error& refusal);
    Result<std::string> fetchDocument(std::string_view object, std::string_view annex);
    Result<std::optional<std::uint32_t>> tryToGet(Register which);
    Result<bool> isRunning();
    [[nodiscard]] Error garbage() const;

    Stream stream_;
    Timeout timeout_;
    std::string received_;
    std::size_t chunk_ = 128;  // bytes of memory that fit into one packet
    bool qemu_ = false;
    bool acknowledges_ = true;
    bool offersCrc_ = true;
    bool offersOneRegister_ = true;
    bool running_ = false;
    std::vector<FlashRegion> flash_;
    std::vector<std::string> breakpoints_;  // the packets that take them out
};

/// Makes the target's RAM or flash hold the parts, and checks that it does. Only blocks that differ
/// are written; the rest of a flash block is left erased. Returns the bytes that it wrote. A server
/// works on flash with code that it puts into RAM, so load flash before RAM.
Result<std::size_t> loadImage(GdbClient& gdb, std::span<const Placed> parts, std::string_view step,
                              const Progress& progress);

}  // namespace lowerdeck::bare_metal
