#pragma once

#include "compiler_core/passes/rewriter.h"

// A remedy is a rewrite that a recipe asks for, for nodes that a back end refuses as they are.

namespace lowerdeck {
namespace remedy {

/// A short stride, and then subsampling.
std::optional<ValueId> splitStride(const Node& node, Rewriter& rewriter);
/// A pad in front of a convolution with no padding.
std::optional<ValueId> splitPadding(const Node& node, Rewriter& rewriter);
/// Several smaller windows in place of a large one.
std::optional<ValueId> splitKernel(const Node& node, Rewriter& rewriter);
/// A layer for each group, and a concatenation.
std::optional<ValueId> splitGroups(const Node& node, Rewriter& rewriter);
/// The same operator on at most four dimensions.
std::optional<ValueId> lowerRank(const Node& node, Rewriter& rewriter);
/// A long transpose, a slice at a time.
std::optional<ValueId> sliceTranspose(const Node& node, Rewriter& rewriter);
/// A piecewise linear function, or a sigmoid for GELU.
std::optional<ValueId> cheaperActivation(const Node& node, Rewriter& rewriter);
/// Nearest-neighbour in place of bilinear.
std::optional<ValueId> cheaperResize(const Node& node, Rewriter& rewriter);

}  // namespace remedy

Rewrite rewriteFor(RemedyKind kind);

/// Applies Recipe::rewrites to a simplified graph. Fails on one that suits none of its nodes.
Result<Graph> applyRemedies(Graph graph, const Recipe& recipe, ConstantCache& constants);

/// Those of `nodes` that the remedy suits.
ValueIds suitedBy(RemedyKind kind, const Graph& graph, ValueIds nodes, ConstantCache& constants);

}  // namespace lowerdeck
