#pragma once

#include <span>

#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

/// The recipe with `rules` added at the end, where they win. Of the settings that they make, those
/// that then decide nothing for any of `origins` are dropped, so toggling twice leaves no trace.
Recipe withRules(Recipe recipe, std::span<const Rule> rules, const Origins& origins);

/// `edited`, with float inputs and outputs if it quantizes nothing and `before` did. A model that
/// is quantized already keeps its integer ones through any other edit.
Recipe withFittingIo(Recipe edited, const Recipe& before);

}  // namespace lowerdeck
