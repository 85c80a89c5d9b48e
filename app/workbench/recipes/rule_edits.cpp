#include "app/workbench/recipes/rule_edits.h"

#include <algorithm>
#include <utility>

namespace lowerdeck {
namespace {

/// Clears `setting` in each rule where every node would come out the same without it.
template <typename Value>
void dropIdle(std::vector<Rule>& rules, std::optional<Value> Rule::*setting, Value fallback,
              const Origins& origins) {
    // For each node, the rules that give it this setting, in order.
    std::vector<std::vector<Rule*>> stacks(origins.size());
    for (Rule& rule : rules) {
        if (!(rule.*setting)) continue;
        for (std::size_t index = 0; index < origins.size(); ++index) {
            if (matches(rule.match, *origins[index])) stacks[index].push_back(&rule);
        }
    }
    const auto decides = [&](const Rule& rule, const std::vector<Rule*>& stack) {
        if (stack.empty() || stack.back() != &rule) return false;
        return rule.*setting !=
               (stack.size() > 1 ? *(stack[stack.size() - 2]->*setting) : fallback);
    };
    // Oldest first: a rule that was overruled goes before the rule that overrules it is checked.
    for (bool dropped = true; std::exchange(dropped, false);) {
        for (Rule& rule : rules) {
            const auto needs = [&](const auto& stack) { return decides(rule, stack); };
            if (!(rule.*setting) || std::ranges::any_of(stacks, needs)) continue;
            for (std::vector<Rule*>& stack : stacks) std::erase(stack, &rule);
            (rule.*setting).reset();
            dropped = true;
        }
    }
}

}  // namespace

Recipe withRules(Recipe recipe, std::span<const Rule> rules, const Origins& origins) {
    appendRange(recipe.rules, rules);
    if (std::ranges::any_of(rules, [](const Rule& rule) { return rule.delegate.has_value(); })) {
        dropIdle(recipe.rules, &Rule::delegate, true, origins);
    }
    if (std::ranges::any_of(rules, [](const Rule& rule) { return rule.precision.has_value(); })) {
        dropIdle(recipe.rules, &Rule::precision, recipe.precision, origins);
    }
    std::erase_if(recipe.rules, [](const Rule& rule) { return !rule.delegate && !rule.precision; });
    return recipe;
}

Recipe withFittingIo(Recipe edited, const Recipe& before) {
    if (quantizes(before) && !quantizes(edited)) edited.integerIo = false;
    return edited;
}

}  // namespace lowerdeck
