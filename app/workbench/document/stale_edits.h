#pragma once

#include "compiler_core/ir/model.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

struct FittedRecipe {
    Recipe recipe;
    Recipe stale;  // holds only the rules, rewrites, clips and tuned weights that were taken out
};

/// For a model that has been exported again.
FittedRecipe fittedTo(const Model& model, Recipe recipe);

}  // namespace lowerdeck
