#include "app/workbench/recipes/target_edits.h"

#include <algorithm>

namespace lowerdeck {
namespace {

Precision nearestOn(const Target& target, Precision wanted) {
    const auto runs = [&](Precision precision) {
        return std::ranges::count(target.precisions, precision) > 0;
    };
    if (runs(wanted)) return wanted;
    if (activationType(wanted) == DType::Int16 && runs(Precision::Int16)) return Precision::Int16;
    return runs(Precision::Int8) ? Precision::Int8 : target.precisions.front();
}

const TargetOption* optionNamed(const Target& target, const std::string& name) {
    const auto found = std::ranges::find(target.options, name, &TargetOption::name);
    return found == target.options.end() ? nullptr : &*found;
}

/// Free text cannot be checked, so it moves only between targets whose defaults agree.
bool carriesOver(const Recipe& recipe, const std::string& name, const Target& target) {
    const Result<const Target*> before = findTarget(recipe.target);
    const TargetOption* from = before ? optionNamed(**before, name) : nullptr;
    const TargetOption* to = optionNamed(target, name);
    if (from == nullptr || to == nullptr) return false;
    if (to->choices.empty()) return from->fallback == to->fallback;
    return std::ranges::count(to->choices, optionOf(recipe, name)) > 0;
}

}  // namespace

bool isAlreadyQuantized(const Model& model) {
    return std::ranges::any_of(model.graph.nodes, &Node::is<FakeQuantize>);
}

Recipe withTarget(Recipe recipe, const Target& target, const Model& model) {
    if (recipe.target == target.name) return recipe;
    std::map<std::string, std::string> options;
    for (const auto& option : recipe.options) {
        if (carriesOver(recipe, option.first, target)) options.insert(option);
    }
    recipe.options = std::move(options);
    recipe.target = target.name;

    if (recipe.precision != Precision::Float || !isAlreadyQuantized(model)) {
        recipe.precision = nearestOn(target, recipe.precision);
    }
    for (Rule& rule : recipe.rules) {
        if (rule.precision.value_or(Precision::Float) != Precision::Float)
            rule.precision = nearestOn(target, *rule.precision);
    }
    return recipe;
}

}  // namespace lowerdeck
