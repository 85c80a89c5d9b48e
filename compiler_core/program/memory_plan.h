#pragma once

#include <cstddef>
#include <vector>

#include "compiler_core/program/method.h"

namespace lowerdeck {

/// Where a slot lies in its arena, and from which instruction to which, inclusive. One whose parts
/// are used at different times has one for each.
struct Allocation {
    Operand slot;
    std::size_t offset = 0;
    std::size_t size = 0;
    std::size_t firstUse = 0;
    std::size_t lastUse = 0;
    std::size_t start = 0;  // of the part, in its slot
    bool isSlow = false;    // in the second arena
};

/// The tensors that pass between instructions. A delegate's own workspace is not part of it.
struct MemoryPlan {
    std::vector<Allocation> allocations;  // by ascending slot; aliases and constants have none
    std::size_t arenaSize = 0;            // of both
    std::size_t slowSize = 0;
};

struct MemoryRules {
    /// Spare bytes at the arena's end, since vectorized kernels may read past a tensor.
    std::size_t tailPadding = 16;
    /// The application supplies the memory of the method's inputs and outputs.
    bool externalIo = false;
    /// What would lie beyond this goes into a second arena, for slow memory.
    std::optional<std::size_t> maxFastBytes;
};

/// Of the planned slots and their parts, with no offsets yet.
std::vector<Allocation> lifetimes(const Method& method);

/// Slots whose lifetimes do not overlap share memory. External memory has one shape and one role,
/// so the method gets a copy where an input or output needs more.
MemoryPlan planMemory(Method& method, MemoryRules rules = {});

}  // namespace lowerdeck
