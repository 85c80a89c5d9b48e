#include "compiler_core/targets/targets.h"

#include <algorithm>

#include "compiler_core/base/text.h"
#include "compiler_core/targets/families.h"

namespace lowerdeck {

std::span<const Target> targets() {
    static const std::vector<Target> table = [] {
        std::vector<Target> all;
        for (const Family& family : families()) appendRange(all, family.targets);
        return all;
    }();
    return table;
}

Result<const Target*> findTarget(std::string_view name) {
    const std::string wanted = lowered(name);
    const auto found = std::ranges::find(targets(), wanted, &Target::name);
    if (found != targets().end()) return &*found;
    return wrongCall("there is no target '{}'; the targets are {}", name,
                     joined(transformed<std::string>(targets(), &Target::name)));
}

std::string optionOf(const Recipe& recipe, std::string_view name) {
    const Result<const Target*> target = findTarget(recipe.target);
    return target ? optionOf((*target)->options, recipe, name) : std::string();
}

OptionValues optionsOf(const Recipe& recipe) {
    OptionValues values;
    const Result<const Target*> target = findTarget(recipe.target);
    if (!target) return values;
    for (const TargetOption& option : (*target)->options)
        values[option.name] = optionOf((*target)->options, recipe, option.name);
    return values;
}

}  // namespace lowerdeck
