#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace lowerdeck {

/// What a search makes as small as it can.
enum class Objective : std::uint8_t { Latency, Flash, Ram };

inline constexpr std::array<std::string_view, 3> objectiveNames{"latency", "flash", "ram"};

inline std::optional<Objective> objectiveNamed(std::string_view name) {
    const auto* found = std::ranges::find(objectiveNames, name);
    if (found == objectiveNames.end()) return {};
    return static_cast<Objective>(found - objectiveNames.begin());
}

}  // namespace lowerdeck
