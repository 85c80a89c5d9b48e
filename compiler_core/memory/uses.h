#pragma once

#include <functional>

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck {

/// Asks an instruction's back end.
using AccessOf = std::function<std::optional<KernelAccess>(const Method&, const Instruction&)>;

/// When one slot's memory is touched, under any shape. Times count instructions.
struct SlotUse {
    std::optional<std::size_t> first;  // none for a slot that owns no planned memory, or is unused
    std::size_t last = 0;              // for an output or a state, the number of instructions
    bool hasContent = false;           // it is written, or is an input; scratch is not
};

/// For each slot.
std::vector<SlotUse> slotUses(const Method& method);

/// The bytes alive during each instruction, and on the way into it.
struct LiveBytes {
    std::vector<std::size_t> during;
    std::vector<std::size_t> before;  // one longer, for the method's end
};

LiveBytes liveBytes(const Method& method, std::span<const SlotUse> uses);

}  // namespace lowerdeck
