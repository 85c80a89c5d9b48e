#pragma once

#include "compiler_core/backends/api/target.h"

// Targets' options that are on or off.

namespace lowerdeck {

/// On a target that has this switch, it leaves inputs and outputs out of the memory plan.
inline constexpr std::string_view sharedBufferOption = "shared_buffer";

inline TargetOption switchOption(std::string_view name, std::string title, std::string help,
                                 bool on = false) {
    return {std::string(name),
            std::move(title),
            std::move(help),
            {"false", "true"},
            on ? "true" : "false"};
}

/// False if the recipe's target has no such option.
inline bool isOn(const Recipe& recipe, std::string_view option) {
    return optionOf(recipe, option) == "true";
}

}  // namespace lowerdeck
