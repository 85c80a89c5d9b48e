#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

/// A setting that only some targets have. Its value is text in Recipe::options.
struct TargetOption {
    std::string name;   // "memory_mode"
    std::string title;  // "Memory mode"
    std::string help;
    std::vector<std::string> choices;  // none for free text; "false" and "true" for a switch
    std::string fallback;
};

using OptionValues = std::map<std::string, std::string>;

/// An option that is "false" or "true".
TargetOption switchOption(std::string_view name, std::string title, std::string help,
                          bool on = false);

/// Fails unless the target with this title and these options takes the value.
Result<void> checkOption(std::span<const TargetOption> options, std::string_view title,
                         const std::string& name, const std::string& value);
/// What the recipe's board says, or else the option's fallback.
std::string usualValue(const TargetOption& option, const Recipe& recipe);

/// The recipe's value, written as in `choices`, or else the usual one. It is empty if there
/// is no such option.
std::string optionOf(std::span<const TargetOption> options, const Recipe& recipe,
                     std::string_view name);

}  // namespace lowerdeck
