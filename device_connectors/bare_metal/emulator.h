#pragma once

#include "compiler_core/base/child_process.h"
#include "device_connectors/bare_metal/stream.h"

namespace lowerdeck::bare_metal {

inline constexpr std::string_view qemuProgram = "qemu-system-arm";

/// A QEMU that is halted at reset. It ends with this object, and with this process.
struct Emulator {
    ChildProcess process;
    Stream gdb;
    Stream console;
    Stream control;  // speaks QMP

    static Result<Emulator> start(const std::string& machine, const Path& firmware,
                                  const Timeout& timeout);

    /// How many the core has executed. It is exact while the core is halted.
    Result<std::uint64_t> instructions(const Timeout& timeout);
};

/// Fails with what to install.
Result<Path> findQemu();

}  // namespace lowerdeck::bare_metal
