#pragma once

#include <span>

#include "compiler_core/recipe.h"

namespace lowerdeck {

/// The recipe with `rules` added at the end, where they win. Of the settings that they make, those
/// that then decide nothing for any of `origins` are dropped, so toggling twice leaves no trace.
Recipe withRules(Recipe recipe, std::span<const Rule> rules, const Origins& origins);

/// Whether the recipe quantizes anything, and so needs calibration data.
bool quantizes(const Recipe& recipe);

}  // namespace lowerdeck
