#include "app/workbench/experiments/recipe_edit.h"

#include <algorithm>

#include "app/workbench/recipes/rule_edits.h"
#include "compiler_core/recipe/setting.h"

namespace lowerdeck {
namespace {

template <typename Item>
void addNew(std::vector<Item>& items, const std::vector<Item>& more) {
    for (const Item& item : more) {
        if (!isAmong(item, items)) items.push_back(item);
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
    std::vector<std::string> words =
        wordsFor({.integerIo = edit.integerIo, .rules = edit.rules, .rewrites = edit.rewrites});
    // Said even if it is the default, since the edited recipe may have another.
    if (edit.dimOrder) addWords(words, "--dim-order", std::string(toString(*edit.dimOrder)));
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
