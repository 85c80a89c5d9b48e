#pragma once

#include "compiler_core/base/progress.h"
#include "compiler_core/tune/context.h"

namespace lowerdeck {

struct Promotion {
    std::vector<Rule> rules;
    double share = 0;  // of the work or of the weights, whichever is larger
};

/// Rules that take the int8 tensors whose rounding costs most to 16 bits, or to float where the
/// back end has no 16 bits. No node leaves its back end, none that a rule gives a precision is
/// touched, and they make up at most `maxShare` of the work and of the weights.
Result<Promotion> promote(const TuningContext& context, const Recipe& recipe,
                          std::span<const Tensors> samples, double maxShare,
                          const Progress& progress);

}  // namespace lowerdeck
