#include "compiler_core/backends/api/options.h"

#include <algorithm>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

const std::string* findChoice(const TargetOption& option, std::string_view value) {
    const auto found = std::ranges::find(option.choices, lowered(trimmed(value)), lowered);
    return found == option.choices.end() ? nullptr : &*found;
}

}  // namespace

TargetOption switchOption(std::string_view name, std::string title, std::string help, bool on) {
    return {std::string(name),
            std::move(title),
            std::move(help),
            {"false", "true"},
            on ? "true" : "false"};
}

Result<void> checkOption(std::span<const TargetOption> options, std::string_view title,
                         const std::string& name, const std::string& value) {
    const auto option = std::ranges::find(options, name, &TargetOption::name);
    if (option != options.end()) {
        if (option->choices.empty() || findChoice(*option, value) != nullptr) return {};
        return fail("the option {} cannot be '{}' on {}; it can be {}", name, value, title,
                    joined(option->choices));
    }
    auto names = transformed<std::string>(options, &TargetOption::name);
    if (names.empty()) return fail("{} has no option '{}', nor any other", title, name);
    return fail("{} has no option '{}'; it has {}", title, name, joined(names));
}

std::string usualValue(const TargetOption& option, const Recipe& recipe) {
    if (!recipe.board || !recipe.board->options.contains(option.name)) return option.fallback;
    const std::string* choice = findChoice(option, recipe.board->options.at(option.name));
    return choice != nullptr ? *choice : option.fallback;
}

std::string optionOf(std::span<const TargetOption> options, const Recipe& recipe,
                     std::string_view name) {
    const auto option = std::ranges::find(options, name, &TargetOption::name);
    if (option == options.end()) return {};
    const auto given = recipe.options.find(option->name);
    if (given == recipe.options.end()) return usualValue(*option, recipe);
    const std::string* choice = findChoice(*option, given->second);
    return choice != nullptr ? *choice : given->second;
}

}  // namespace lowerdeck
