#pragma once

#include "compiler_core/backends/api/target.h"

namespace lowerdeck {

std::span<const Target> targets();
Result<const Target*> findTarget(std::string_view name);

/// The value of an option of the recipe's own target. It is empty if there is no such option.
std::string optionOf(const Recipe& recipe, std::string_view name);
/// All of them, set or not.
OptionValues optionsOf(const Recipe& recipe);

}  // namespace lowerdeck
