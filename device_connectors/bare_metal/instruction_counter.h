#pragma once

#include <functional>

#include "device_connectors/bare_metal/emulator.h"
#include "device_connectors/bare_metal/gdb_client.h"

namespace lowerdeck::bare_metal {

/// Counts what an emulated core executes in each call of one function, with its callees. The
/// function must not call itself.
class InstructionCounter {
public:
    using Sink = std::function<void(std::uint64_t instructions)>;

    InstructionCounter(Emulator& emulator, GdbClient& gdb, std::uint32_t function, Sink sink)
        : emulator_(emulator), gdb_(gdb), function_(function), sink_(std::move(sink)) {}

    Result<void> start() { return gdb_.addBreakpoint(awaited_); }
    Result<void> stop() { return gdb_.removeBreakpoint(awaited_); }
    /// False if the core has stopped at `place` for another reason.
    Result<bool> answer(std::uint32_t place, const Timeout& timeout);

private:
    Emulator& emulator_;
    GdbClient& gdb_;
    std::uint32_t function_;
    Sink sink_;
    std::uint32_t awaited_ = function_;  // its entry and its return address by turns
    std::uint64_t atEntry_ = 0;
};

}  // namespace lowerdeck::bare_metal
