#pragma once

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/ir/graph.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

/// Applies Recipe::rewrites to a simplified graph. Fails on one that suits none of its nodes.
Result<Graph> withRewrites(Graph graph, const Recipe& recipe, ConstantCache& constants);

/// Those of `nodes` that the rewrite suits.
ValueIds suitedBy(RemedyKind how, Graph graph, ValueIds nodes, ConstantCache& constants);

}  // namespace lowerdeck
