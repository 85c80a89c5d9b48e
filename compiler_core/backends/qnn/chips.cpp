#include "compiler_core/backends/qnn/chips.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "compiler_core/base/text.h"

namespace lowerdeck::qnn {

std::vector<QuantScheme> Chip::precisions() const {
    std::vector<QuantScheme> offered(namedSchemes.begin(), namedSchemes.end());
    std::erase_if(offered,
                  [](QuantScheme scheme) { return !scheme.isFloat() && !scheme.isStatic(); });
    if (!hasFp16) std::erase(offered, schemes::fp32);
    if (!has16BitWeights()) std::erase(offered, schemes::a16w16);
    if (!hasWeightBlocks()) std::erase(offered, schemes::a16w4Blocks);
    return offered;
}

std::span<const Chip> chips() {
    constexpr bool noFp16 = false;
    // The SDK compiles fp16 for the SM8350, but ExecuTorch says that it needs an SM8450 or newer.
    static constexpr std::array table = std::to_array<Chip>({
        {"SM7675", 70, 73, 4, noFp16},   {"SM8350", 30, 68, 4, noFp16},
        {"SM8450", 36, 69, 8},           {"SM8475", 42, 69, 8},
        {"SM8550", 43, 73, 8},           {"SM8635", 68, 73, 4, noFp16},
        {"SM8650", 57, 75, 8},           {"SM8750", 69, 79, 8},
        {"SM8845", 97, 81, 8},           {"SM8850", 87, 81, 8},
        {"QCM6490", 93, 68, 2, noFp16},  {"QCS9100", 77, 73, 8},
        {"SA8255", 52, 73, 8},           {"SA8295", 39, 68, 8},
        {"SA8540", 62, 68, 8},           {"SA8797", 72, 81, 16},
        {"SAR2230P", 95, 81, 4, noFp16}, {"SC8380XP", 60, 73, 8},
        {"SC8480XP", 88, 81, 8},         {"SSG2115P", 46, 73, 2, noFp16},
        {"SSG2125P", 58, 73, 2, noFp16}, {"SW6100", 96, 81, 4, noFp16},
        {"SXR1230P", 45, 73, 2, noFp16}, {"SXR2230P", 53, 69, 8},
        {"SXR2330P", 75, 79, 8},
    });
    return table;
}

const Chip& chipOf(const Recipe& recipe) {
    const auto found = std::ranges::find(chips(), lowered(recipe.target),
                                         [](const Chip& chip) { return lowered(chip.name); });
    if (found == chips().end()) throw std::logic_error(recipe.target + " has no HTP");
    return *found;
}

}  // namespace lowerdeck::qnn
