#pragma once

#include <array>

#include "compiler_core/passes/rewriter.h"

namespace lowerdeck {

/// Drops a node that returns its input unchanged.
std::optional<ValueId> removeIdentities(const Node& node, Rewriter& rewriter);
/// Two reshapes, two permutes or two slices become one; a permute that moves nothing is a reshape.
std::optional<ValueId> mergeMovements(const Node& node, Rewriter& rewriter);
/// Arithmetic broadcasts by itself, so an expand in front of it goes.
std::optional<ValueId> dropExpands(const Node& node, Rewriter& rewriter);
/// Moves reshapes and permutes below elementwise operators, where they meet and cancel.
std::optional<ValueId> sinkMovements(const Node& node, Rewriter& rewriter);
/// A pool over the whole input is a mean.
std::optional<ValueId> poolToMean(const Node& node, Rewriter& rewriter);
/// A pad in front of a convolution or a max pool becomes its own padding.
std::optional<ValueId> foldPads(const Node& node, Rewriter& rewriter);
/// A constant scale or shift for each channel, as batch norm leaves, goes into weights and bias.
std::optional<ValueId> foldAffine(const Node& node, Rewriter& rewriter);
/// A 1x1 pool only skips positions, so the convolution before it need not compute them.
std::optional<ValueId> foldSubsampling(const Node& node, Rewriter& rewriter);
/// A linear layer reads a flattened feature map pixel by pixel, through permuted weights. Where the
/// map is channels-last, the permute that this puts in front moves nothing.
std::optional<ValueId> foldFlatten(const Node& node, Rewriter& rewriter);
/// A clamp becomes part of the operator before it.
std::optional<ValueId> fuseClamps(const Node& node, Rewriter& rewriter);

/// The canonical forms, which pay on every back end.
inline constexpr std::array<Rewrite, 10> canonicalRewrites{
    removeIdentities, mergeMovements, dropExpands,     sinkMovements, poolToMean,
    foldPads,         foldAffine,     foldSubsampling, foldFlatten,   fuseClamps};

}  // namespace lowerdeck
