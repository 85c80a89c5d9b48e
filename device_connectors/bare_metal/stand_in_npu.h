#pragma once

#include "compiler_core/boards/board.h"
#include "device_connectors/bare_metal/gdb_client.h"
#include "device_connectors/device.h"

namespace lowerdeck::bare_metal {

/// QEMU has no Ethos-U, so the debugger answers the calls of its driver. The firmware's own code
/// reads the payload, allocates the scratch and copies tensors; the command stream is never run.
class StandInNpu {
public:
    StandInNpu(const ElfFile& firmware, const DebugLayout& layout, Bytes program, const Job& job);

    /// Where the core must stop.
    [[nodiscard]] std::vector<std::uint32_t> places() const;
    /// If the core stands at one of those, does what that function would and returns from it.
    Result<bool> answer(GdbClient& gdb, std::uint32_t place, const Progress& progress);

private:
    enum class Call : std::uint8_t { Start, Reserve, Release, Invoke };

    Result<void> invoke(GdbClient& gdb, const Progress& progress);

    std::map<std::uint32_t, Call> calls_;
    std::uint32_t driver_;
    const DebugLayout& layout_;
    Bytes program_;
    const Job& job_;
    std::size_t invocations_ = 0;  // since the firmware started
};

}  // namespace lowerdeck::bare_metal
