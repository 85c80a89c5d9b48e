#pragma once

#include <string>
#include <vector>

#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

/// What an experiment advises. It can be laid over a recipe that has changed since.
struct RecipeEdit {
    std::vector<RemedyRule> rewrites;
    std::vector<Rule> rules;
    std::optional<DimOrder> dimOrder;
    bool integerIo = false;

    [[nodiscard]] bool empty() const { return *this == RecipeEdit(); }
    bool operator==(const RecipeEdit&) const = default;
};

/// The match for this exported node alone.
std::string nodeMatch(const Origin& origin);
/// Takes these exported nodes away from the target's first back end.
RecipeEdit keepingOff(const Origins& origins);
/// The rewrites and rules of `second` that `first` lacks, after its own.
RecipeEdit combined(RecipeEdit first, const RecipeEdit& second);

Recipe edited(Recipe recipe, const RecipeEdit& edit, const Origins& origins);
/// The command line's words for it.
std::vector<std::string> flagsOf(const RecipeEdit& edit);

/// The recipe, with the first samples of `data` for calibration if it names none.
Recipe calibratedOn(Recipe recipe, const std::optional<DataSource>& data);

}  // namespace lowerdeck
