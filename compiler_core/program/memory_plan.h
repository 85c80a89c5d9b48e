#pragma once

#include <cstddef>
#include <vector>

#include "compiler_core/program/method.h"

namespace lowerdeck {

/// Where one slot lies in the arena, and from which instruction to which, inclusive.
struct Allocation {
    Operand slot;
    std::size_t offset = 0;
    std::size_t size = 0;
    std::size_t firstUse = 0;
    std::size_t lastUse = 0;
};

/// The tensors that pass between instructions. A delegate's own workspace is not part of it.
struct MemoryPlan {
    std::vector<Allocation> allocations;  // by ascending slot; aliases and constants have none
    std::size_t arenaSize = 0;
};

struct MemoryRules {
    /// Spare bytes at the arena's end, since vectorized kernels may read past a tensor.
    std::size_t tailPadding = 16;
    /// The application supplies the memory of the method's inputs and outputs.
    bool externalIo = false;
};

/// Slots whose lifetimes do not overlap share memory. External memory has one shape and one role,
/// so the method gets a copy where an input or output needs more.
MemoryPlan planMemory(Method& method, MemoryRules rules = {});

}  // namespace lowerdeck
