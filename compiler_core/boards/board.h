#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/files.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/boards/board_profile.h"
#include "compiler_core/boards/console.h"

// Boards as data files describe them. Nothing in such a file is executed.

namespace lowerdeck {

enum class BoardKind : std::uint8_t { Linux, Android, Microcontroller };

/// "linux", "android" or "microcontroller".
std::string_view toString(BoardKind kind);

struct AddressRange {
    std::uint32_t address = 0;
    std::uint32_t size = 0;
};

/// A firmware that takes its program and inputs from memory, runs once and leaves the outputs.
/// Tensors lie one after another, with no padding. A place in the code is a symbol or an address.
struct DebugLayout {
    AddressRange program;
    AddressRange inputs;
    AddressRange outputs;
    std::string finished;             // the place that it reaches once the outputs are written
    std::vector<std::string> faults;  // places that it reaches only when it has crashed
    Path firmware;                    // the ELF file; with `tool`, inside that tool's folder
    std::string tool;                 // what `lowerdeck-cli install` calls the package that has it
};

struct Board {
    std::string name;  // its file's: "corstone-300"
    std::string title;
    BoardKind kind = BoardKind::Microcontroller;
    Path file;
    bool builtIn = false;

    std::string chip;  // as the system names it: "SM8650", "BCM2712"
    std::string cpu;   // "Cortex-M55"
    /// An empty list allows everything.
    std::vector<std::string> targets;      // "ethos-u55-128", "cpu"
    std::vector<std::string> backends;     // "EthosUBackend"
    std::vector<std::string> kernels;      // "aten::add.out"
    std::vector<std::string> memoryModes;  // Vela's, that its firmware works with
    std::string runtime;                   // its firmware's ExecuTorch version, if known
    std::string cortexMKernels;            // the version of their signatures, or "none"
    std::string programSection;            // the linker's, for a program that is compiled in
    std::string ramProgramSection;         // in its place, where the NPU must read that in RAM
    std::string poolSection;               // likewise, for what lies in RAM
    std::string slowSection;               // and in slow RAM
    BoardMemory memory;
    double clockHz = 0;  // the CPU's

    int baud = 115200;
    ConsolePatterns console;
    std::optional<DebugLayout> debug;
    std::string qemuMachine;  // set for a board that is emulated: "mps3-an547"
};

/// Sets what the member "memory" of this object states.
Result<void> readMemory(const Json& json, BoardMemory& memory);

/// The user's `boards` folder, then the built-in one. A board in the first hides one in the second.
std::vector<Path> boardFolders();

/// By the name of a file in one of the folders, or by a path: anything with a slash or ".json".
Result<Board> loadBoard(std::string_view nameOrPath,
                        const std::vector<Path>& folders = boardFolders());

struct BoardList {
    std::vector<Board> boards;      // by name
    std::vector<Message> problems;  // one for each file that cannot be read
};

BoardList listBoards(const std::vector<Path>& folders = boardFolders());

}  // namespace lowerdeck
