#pragma once

#include <memory>

#include "compiler_core/boards/board.h"
#include "device_connectors/bare_metal/gdb_client.h"
#include "device_connectors/bare_metal/instruction_counter.h"
#include "device_connectors/bare_metal/serial_port.h"
#include "device_connectors/device.h"

namespace lowerdeck::bare_metal {

/// The counter in which our own QEMU reports Method::execute, for a job's first inference.
inline constexpr const char* instructionsCounter = "CPU instructions";

struct GdbSettings {
    Board board;                        // has a debug layout
    std::optional<HostAndPort> server;  // with none, we start the board's QEMU
    std::optional<SerialAddress> console;
    Path firmware;              // instead of the board's
    std::string resetCommand;   // instead of the usual ones
    std::string simulator;      // what is behind the server, if it is neither hardware nor QEMU
    bool mayOverwrite = false;  // the user has agreed to lose a real board's firmware
    Milliseconds probeTimeout{10'000};
    /// If set, it gets that inference's count for each kernel or delegate call, in order.
    InstructionCounter::Sink takeCallCount;
};

/// A core that is halted under our control.
struct GdbTarget {
    const GdbSettings& settings;
    GdbClient& gdb;
    const ElfFile* firmware = nullptr;  // null if the board boots its own
    Stream* console = nullptr;
    Emulator* emulator = nullptr;  // if we started it
    bool firmwareLoaded = false;
};

/// Starts the firmware afresh for each sample.
Result<JobReport> runThroughGdb(const GdbTarget& target, const Job& job, const Progress& progress);

std::unique_ptr<Device> openGdbDevice(GdbSettings settings);

/// The ELF file that a board's description names, which may be none. Fails with what to install.
Result<Path> firmwareOf(const Board& board);

}  // namespace lowerdeck::bare_metal
