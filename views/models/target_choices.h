#pragma once

#include <vector>

#include "compiler_core/recipe/recipe.h"
#include "views/widgets/choice_box.h"

namespace lowerdeck::views {

/// Every target, by family.
std::vector<Choice> targetChoices();

/// What the recipe's target runs.
std::vector<QuantScheme> modelPrecisions(const Recipe& recipe);
/// The same and float, which moves a node to a later back end if the first has none.
std::vector<QuantScheme> nodePrecisions(const Recipe& recipe);
std::vector<Choice> precisionChoices(const std::vector<QuantScheme>& precisions,
                                     const Recipe& recipe);

}  // namespace lowerdeck::views
