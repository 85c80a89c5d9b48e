#pragma once

#include <memory>

#include "compiler_core/boards/board.h"
#include "device_connectors/bare_metal/harness_client.h"
#include "device_connectors/bare_metal/serial_port.h"
#include "device_connectors/device.h"

// Firmware that has its model compiled in.

namespace lowerdeck::bare_metal {

struct SerialSettings {
    Board board;
    SerialAddress port;
    bool demo = false;         // it prints text and has no harness
    std::string flashCommand;  // the user's, for a shell
    Path project;              // where that runs
    bool reuse = false;        // skip it if the board holds the program
    std::string simulator;     // what is behind the port, if it is not hardware
    Milliseconds probeTimeout{10'000};
    Milliseconds flashTimeout{1'800'000};
};

std::unique_ptr<Device> openSerialDevice(SerialSettings settings);

/// Exports the program into the project and runs the user's command. Returns what that printed.
Result<std::string> buildAndFlash(const SerialSettings& settings, const Bytes& program,
                                  const ProgramFacts& facts, const std::stop_token& stop);

/// Runs the job on a harness that holds its program.
Result<JobReport> runThroughHarness(HarnessClient& harness, const SerialSettings& settings,
                                    const Job& job, const Progress& progress);

/// Flashes a vendor's demo, or waits for its reset, and reads one run off its console.
Result<JobReport> runDemo(const SerialSettings& settings, const Bytes& program, const Job& job,
                          const Progress& progress);

}  // namespace lowerdeck::bare_metal
