#pragma once

#include <map>

#include "compiler_core/boards/board.h"
#include "device_connectors/bare_metal/gdb_client.h"

namespace lowerdeck::bare_metal {

/// QEMU has no Ethos-U, so the debugger answers the calls of its driver. Our simulator executes the
/// commands that the firmware hands over, on the memory that its base addresses point to.
class EmulatedNpu {
public:
    EmulatedNpu(const ElfFile& firmware, const DebugLayout& layout);

    /// Where the core must stop.
    [[nodiscard]] std::vector<std::uint32_t> places() const;
    /// If the core stands at one of those, does what that function would and returns from it.
    Result<bool> answer(GdbClient& gdb, std::uint32_t place) const;

private:
    enum class Call : std::uint8_t { Start, Reserve, Release, Invoke };

    std::map<std::uint32_t, Call> calls_;
    std::uint32_t driver_;
    const DebugLayout& layout_;
};

}  // namespace lowerdeck::bare_metal
