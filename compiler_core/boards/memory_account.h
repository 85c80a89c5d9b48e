#pragma once

#include <cstdint>
#include <vector>

#include "compiler_core/base/result.h"

namespace lowerdeck {

/// In bytes. 0 means that the description does not say.
struct BoardMemory {
    std::uint64_t ram = 0;         // the fast one, where there are two
    std::uint64_t program = 0;     // for the .pte
    std::uint64_t methodPool = 0;  // of a firmware whose pools are fixed
    std::uint64_t tempPool = 0;
    std::uint64_t slowRam = 0;
    bool copiesInputs = false;  // its runner keeps a second copy of them in the method pool

    [[nodiscard]] bool limitsRam() const { return ram > 0 || methodPool > 0 || tempPool > 0; }
    bool operator==(const BoardMemory&) const = default;
};

/// What the runtime allocates while it loads a method, by the width of its pointers.
struct RuntimeBytes {
    std::size_t narrow = 0;
    std::size_t wide = 0;
};

/// All that a firmware declares to run one method, in bytes.
struct MemoryAccount {
    std::size_t planned = 0;      // the first arena
    std::size_t slowPlanned = 0;  // the others
    std::size_t unplanned = 0;    // inputs and outputs that no arena holds
    std::size_t inputs = 0;       // those that an arena does hold
    RuntimeBytes runtime;
    std::size_t scratch = 0;      // the most that one NPU or kernel call takes of the temp pool
    std::size_t fastScratch = 0;  // an Ethos-U's, in the Dedicated_Sram modes
    std::size_t program = 0;
    bool programInRam = false;  // the NPU cannot read it from flash
    /// A delegate takes more than this: from the heap, or what its compiler has yet to say.
    bool lacksDelegate = false;

    [[nodiscard]] std::size_t arenas() const { return planned + slowPlanned; }
};

/// An account as it lies on a board. The pools include their margins.
struct MemoryTotals {
    std::size_t methodPool = 0;
    std::size_t tempPool = 0;
    std::size_t slowPool = 0;  // for planned tensors
    bool tempPoolIsSlow = false;
    std::size_t ram = 0;
    std::size_t slowRam = 0;
    std::size_t flash = 0;
};

MemoryTotals totalsOn(const BoardMemory& board, const MemoryAccount& account);

/// Fast and slow together; 0 where the account lacks a delegate's part.
std::size_t ramOn(const BoardMemory& board, const MemoryAccount& account);

/// One of a board's limits, and what a program needs of it.
struct Shortfall {
    enum class Kind : std::uint8_t { Ram, MethodPool, TempPool, SlowRam, Flash };

    Kind kind{};
    std::size_t needed = 0;
    std::size_t present = 0;

    [[nodiscard]] std::size_t excess() const { return needed - present; }
};

/// Those that it exceeds. None means that it fits.
std::vector<Shortfall> shortfallsOn(const BoardMemory& board, const MemoryAccount& account);
/// The sum of the excesses, but for flash.
std::size_t ramExcessOn(const BoardMemory& board, const MemoryAccount& account);

/// "the program needs 1531904 bytes of RAM, and Sensor node has 524288: 984 KiB too much"
Error describe(const Shortfall& shortfall, std::string_view board);

}  // namespace lowerdeck
