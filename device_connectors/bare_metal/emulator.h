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

    static Result<Emulator> start(const std::string& machine, const Path& firmware,
                                  const Timeout& timeout);
};

/// Fails with what to install.
Result<Path> findQemu();

}  // namespace lowerdeck::bare_metal
