#pragma once

#include <array>

#include "compiler_core/passes/rewriter.h"

namespace lowerdeck {

/// Drops a node that returns its input unchanged.
std::optional<ValueId> removeIdentities(const Node& node, Rewriter& rewriter);
/// Two reshapes, two permutes or two slices become one; a permute that moves nothing is a reshape.
std::optional<ValueId> mergeMovements(const Node& node, Rewriter& rewriter);
/// Drops an expand in front of a binary operator, which broadcasts by itself.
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
/// Permutes the weights of a linear layer that reads a flattened feature map, so that it reads the
/// map in channels-last order. A channels-last map then needs no transpose.
std::optional<ValueId> foldFlatten(const Node& node, Rewriter& rewriter);
/// A clamp becomes part of the operator before it.
std::optional<ValueId> fuseClamps(const Node& node, Rewriter& rewriter);

/// Those that help on every back end, in the order that they are tried on a node.
inline constexpr std::array canonicalRewrites{
    Rewrite{"remove-identities", removeIdentities},
    Rewrite{"merge-movements", mergeMovements},
    Rewrite{"drop-expands", dropExpands},
    Rewrite{"sink-movements", sinkMovements},
    Rewrite{"pool-to-mean", poolToMean},
    Rewrite{"fold-pads", foldPads},
    Rewrite{"fold-affine", foldAffine},
    Rewrite{"fold-subsampling", foldSubsampling},
    Rewrite{"fold-flatten", foldFlatten},
    Rewrite{"fuse-clamps", fuseClamps},
};

/// The first two, which only remove redundant nodes.
inline constexpr std::span cleanupRewrites = std::span(canonicalRewrites).first<2>();

}  // namespace lowerdeck
