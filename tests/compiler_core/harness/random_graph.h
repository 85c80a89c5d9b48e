#pragma once

#include "compiler_core/ir/model.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck::test {

/// A graph of up to two dozen well-conditioned operators, with branches, state and odd shapes.
Graph randomGraph(unsigned seed);
Recipe randomRecipe(const Model& model, unsigned seed);

}  // namespace lowerdeck::test
