#include "app/workbench/experiments/recipe_edit.h"

#include <algorithm>

#include "app/workbench/recipes/rule_edits.h"

namespace lowerdeck {
namespace {

template <typename Item>
void addNew(std::vector<Item>& items, const std::vector<Item>& more) {
    for (const Item& item : more) {
        if (std::ranges::count(items, item) == 0) items.push_back(item);
    }
}

}  // namespace

std::string nodeMatch(const Origin& origin) {
    return "node:" + origin.name;
}

RecipeEdit keepingOff(const Origins& origins) {
    RecipeEdit edit;
    for (const OriginPtr& origin : origins) edit.rules.push_back({nodeMatch(*origin), false});
    return edit;
}

RecipeEdit combined(RecipeEdit first, const RecipeEdit& second) {
    addNew(first.rewrites, second.rewrites);
    addNew(first.rules, second.rules);
    return first;
}

Recipe edited(Recipe recipe, const RecipeEdit& edit, const Origins& origins) {
    addNew(recipe.rewrites, edit.rewrites);
    recipe.dimOrder = edit.dimOrder.value_or(recipe.dimOrder);
    recipe.integerIo = recipe.integerIo || edit.integerIo;
    return withRules(std::move(recipe), edit.rules, origins);
}

std::vector<std::string> flagsOf(const RecipeEdit& edit) {
    std::vector<std::string> words;
    for (const auto& [match, how] : edit.rewrites)
        words.insert(words.end(), {"--rewrite", fmt::format("{}={}", match, toString(how))});
    for (const Rule& rule : edit.rules) words.insert(words.end(), {"--keep-on-cpu", rule.match});
    if (edit.dimOrder)
        words.insert(words.end(), {"--dim-order", std::string(toString(*edit.dimOrder))});
    if (edit.integerIo) words.emplace_back("--integer-io");
    return words;
}

Recipe calibratedOn(Recipe recipe, const std::optional<DataSource>& data) {
    constexpr std::int64_t enough = 128;
    if (recipe.calibration || !data) return recipe;
    recipe.calibration = data;
    recipe.calibration->limit = std::min(data->limit.value_or(enough), enough);
    return recipe;
}

}  // namespace lowerdeck
