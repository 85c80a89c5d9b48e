#include "app/workbench/recipes/target_edits.h"

#include <algorithm>

namespace lowerdeck {
namespace {

QuantScheme nearestOn(const Target& target, QuantScheme wanted) {
    const auto runs = [&](QuantScheme precision) { return isAmong(precision, target.precisions); };
    if (runs(wanted)) return wanted;
    if (wanted.activations == DType::Int16 && runs(schemes::a16w8)) return schemes::a16w8;
    return runs(schemes::a8w8) ? schemes::a8w8 : target.precisions.front();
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
    return isAmong(optionOf(recipe, name), to->choices);
}

}  // namespace

bool isAlreadyQuantized(const Model& model) {
    return std::ranges::any_of(model.graph.nodes, &Node::is<FakeQuantize, DynamicQuantize>);
}

Recipe withTarget(Recipe recipe, const Target& target, const Model& model) {
    if (recipe.target == target.name) return recipe;
    std::map<std::string, std::string> options;
    for (const auto& option : recipe.options) {
        if (carriesOver(recipe, option.first, target)) options.insert(option);
    }
    recipe.options = std::move(options);
    recipe.target = target.name;
    // Another chip is on another board.
    if (recipe.board && !checkSettings(target, {.target = target.name, .board = recipe.board}))
        recipe.board.reset();

    if (!recipe.precision.isFloat() || !isAlreadyQuantized(model)) {
        recipe.precision = nearestOn(target, recipe.precision);
    }
    for (Rule& rule : recipe.rules) {
        if (rule.precision && !rule.precision->isFloat())
            rule.precision = nearestOn(target, *rule.precision);
    }
    return recipe;
}

}  // namespace lowerdeck
