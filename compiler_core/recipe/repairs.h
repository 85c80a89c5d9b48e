#pragma once

#include "compiler_core/base/json_file.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

/// The recipe that repairs are found for. It lacks the settings that cannot make a result worse,
/// such as a rule that keeps a node in float, so that editing those needs no new repair.
Recipe withoutHarmlessSettings(Recipe recipe);

/// The repairs as ordinary rules, clips and tuned weights, over which the recipe's own win.
Recipe withRepairs(Recipe recipe, const Repairs& repairs);

Json toJson(const Repairs& repairs, const Path& folder);
Result<Repairs> repairsFromJson(const Json& json, const Path& folder);

}  // namespace lowerdeck
