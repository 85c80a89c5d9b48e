#pragma once

#include "compiler_core/targets/targets.h"

namespace lowerdeck {

/// How much of a plan its target's first back end took, and what the boundaries cost.
struct Coverage {
    std::size_t partitions = 0;
    std::size_t operatorsLeft = 0;   // exported nodes of which some part runs elsewhere
    double workPercent = 0;          // of the operators' work; conversions do not count
    std::size_t convertedBytes = 0;  // written by the conversions that the compiler inserted

    [[nodiscard]] bool isWhole() const { return partitions <= 1 && operatorsLeft == 0; }
    bool operator==(const Coverage&) const = default;
};

Coverage coverageOf(const Plan& plan, const Target& target);

}  // namespace lowerdeck
