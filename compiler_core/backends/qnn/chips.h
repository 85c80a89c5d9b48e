#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "compiler_core/recipe/recipe.h"

namespace lowerdeck::qnn {

/// A Snapdragon SoC, as far as its Hexagon Tensor Processor matters.
struct Chip {
    std::string_view name;  // "SM8650"
    int model = 0;          // Qualcomm's number for it
    int architecture = 0;   // 75 for V75
    std::uint32_t vtcmMegabytes = 0;
    bool hasFp16 = true;

    /// Whether both factors of a product may have 16 bits.
    [[nodiscard]] bool has16BitWeights() const { return architecture >= 73; }
    [[nodiscard]] bool hasWeightBlocks() const { return architecture >= 69; }
    [[nodiscard]] std::vector<QuantScheme> precisions() const;
};

/// Every SoC with an HTP that ExecuTorch lists, phones first.
std::span<const Chip> chips();
/// The recipe's target must be one of them.
const Chip& chipOf(const Recipe& recipe);

}  // namespace lowerdeck::qnn
