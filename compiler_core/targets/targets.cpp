#include "compiler_core/backends/api/target.h"

#include <algorithm>

#include "compiler_core/backends/api/family.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

const TargetOption* findOption(const Target& target, std::string_view name) {
    const auto found = std::ranges::find(target.options, name, &TargetOption::name);
    return found == target.options.end() ? nullptr : &*found;
}

const std::string* findChoice(const TargetOption& option, std::string_view value) {
    const auto found = std::ranges::find(option.choices, lowered(trimmed(value)), lowered);
    return found == option.choices.end() ? nullptr : &*found;
}

Result<void> checkOption(const Target& target, const std::string& name, const std::string& value) {
    if (const TargetOption* option = findOption(target, name)) {
        if (option->choices.empty() || findChoice(*option, value) != nullptr) return {};
        return fail("the option {} cannot be '{}' on {}; it can be {}", name, value, target.title,
                    joined(option->choices));
    }
    std::vector<std::string> names;
    names.reserve(target.options.size());
    for (const TargetOption& option : target.options) names.push_back(option.name);
    if (names.empty()) return fail("{} has no option '{}', nor any other", target.title, name);
    return fail("{} has no option '{}'; it has {}", target.title, name, joined(names));
}

Result<void> checkPrecision(const Target& target, QuantScheme precision) {
    if (precision == schemes::fp32 || std::ranges::count(target.precisions, precision) > 0)
        return {};
    std::vector<std::string> names;
    names.reserve(target.precisions.size());
    for (const QuantScheme each : target.precisions) names.emplace_back(toString(each));
    return fail("{} does not run {}; it runs {}", target.title, precision, joined(names))
        .as(ErrorKind::WrongCall);
}

}  // namespace

std::span<const Target> targets() {
    static const std::vector<Target> table = [] {
        std::vector<Target> all;
        for (const Family& family : families())
            all.insert(all.end(), family.targets.begin(), family.targets.end());
        return all;
    }();
    return table;
}

Result<const Target*> findTarget(std::string_view name) {
    const std::string wanted = lowered(name);
    const auto found = std::ranges::find(targets(), wanted, &Target::name);
    if (found != targets().end()) return &*found;
    std::vector<std::string> names;
    for (const Target& target : targets()) names.push_back(target.name);
    return fail("there is no target '{}'; the targets are {}", name, joined(names))
        .as(ErrorKind::WrongCall);
}

Result<void> checkSettings(const Target& target, const Recipe& recipe) {
    LD_TRY(checkPrecision(target, recipe.precision));
    for (const Rule& rule : recipe.rules)
        LD_TRY(checkPrecision(target, rule.precision.value_or(schemes::fp32)));
    for (const auto& [name, value] : recipe.options) {
        const Result<void> checked = checkOption(target, name, value);
        if (!checked) return Error(checked.error()).as(ErrorKind::WrongCall);
    }
    return {};
}

std::string optionOf(const Recipe& recipe, std::string_view name) {
    const Result<const Target*> target = findTarget(recipe.target);
    const TargetOption* option = target ? findOption(**target, name) : nullptr;
    if (option == nullptr) return {};
    const auto given = recipe.options.find(option->name);
    if (given == recipe.options.end()) return option->fallback;
    const std::string* choice = findChoice(*option, given->second);
    return choice != nullptr ? *choice : given->second;
}

std::span<const std::string> runtimeVersions() {
    static const std::vector<std::string> versions{"1.5.1", "1.6.0"};
    return versions;
}

Result<void> checkRuntimeVersion(std::string_view version) {
    if (std::ranges::count(runtimeVersions(), version) > 0) return {};
    return fail("ExecuTorch '{}' is not a supported runtime; those are {}", version,
                joined(runtimeVersions()))
        .as(ErrorKind::WrongCall);
}

bool mustRunBefore(const Recipe& recipe, std::string_view version) {
    const std::span<const std::string> versions = runtimeVersions();
    return std::ranges::find(versions, recipe.runtime) < std::ranges::find(versions, version);
}

}  // namespace lowerdeck
