#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace lowerdeck {

struct NodeEstimate {
    std::uint32_t node = 0;  // in the plan
    double cycles = 0;
    std::size_t sramBytes = 0;   // in use while it runs
    std::size_t flashBytes = 0;  // its weights, as encoded
};

/// What a vendor's compiler expects one partition to cost.
struct Estimate {
    std::string source;  // "Vela 5.2.0"
    double clockHz = 0;
    double cycles = 0;
    std::size_t sramBytes = 0;   // at the peak
    std::size_t flashBytes = 0;  // weights and commands
    std::vector<NodeEstimate>
        nodes;  // in the order that they run; their cycles add up to the whole
};

}  // namespace lowerdeck
