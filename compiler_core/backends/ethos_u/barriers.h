#pragma once

#include "compiler_core/backends/ethos_u/fragment.h"

// Vela 5.2 fuses some neighbouring operators wrongly, and says nothing. An operator that changes no
// value keeps them apart. docs/contributing/testing.md lists the cases.

namespace lowerdeck::ethos_u {

/// Where a tensor comes from, as Vela sees it: it looks through reshapes and transposes.
struct Lineage {
    tosa::Op maker = tosa::Op::UNKNOWN;
    bool sliced = false;      // it looks through rescales too for this
    bool zeroFilled = false;  // by a pad, whatever the zero point is
    bool reshaped = false;
};

/// Of the operator's result, given that of its first operand.
Lineage lineageAfter(std::span<const Entry> values, const Operator& op, Lineage first);

/// Whether the operator must not read this operand directly. `siblings` are all of its node's.
bool needsBarrier(std::span<const Entry> values, std::span<const Operator> siblings,
                  const Operator& op, std::size_t operand, Lineage lineage);

}  // namespace lowerdeck::ethos_u
