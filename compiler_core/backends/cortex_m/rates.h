#pragma once

#include "compiler_core/backends/cortex_m/loops.h"

namespace lowerdeck::cortex_m {

/// In instructions.
struct Rates {
    double call = 0;
    std::array<double, maxLoops> trip{};

    [[nodiscard]] double of(const Loops& loops) const;
};

const Rates& ratesOf(std::string_view path, bool helium);

}  // namespace lowerdeck::cortex_m
