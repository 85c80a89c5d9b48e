#pragma once

#include "compiler_core/backends/api/target.h"

namespace lowerdeck {

/// Gives the plan its memory. Where that exceeds the recipe's RAM, it takes the first of these that
/// fits, or else the smallest: another order, ever finer stripes, and slow RAM. The answers stay
/// the same to the bit.
void fitMemory(Plan& plan, const Target& target, const Recipe& recipe);

/// Moves as many planned tensors to the board's slow RAM as its fast one is short of.
void spillToSlowRam(Plan& plan, const Target& target, const Recipe& recipe,
                    std::size_t programBytes);

}  // namespace lowerdeck
