#pragma once

#include <functional>

#include "compiler_core/tune/context.h"
#include "compiler_core/tune/layer_solver.h"

namespace lowerdeck {

/// A layer's new weights and bias, in float.
struct LayerValues {
    Tensor weights;
    Tensor bias;
};

struct LayerWalk {
    const Graph& reference;
    std::span<const LayerPair> layers;  // in the order that they run
    /// At least two. Early layers, whose tensors are large, see only as many as `memory` bytes
    /// hold.
    std::span<const Tensors> samples;
    std::size_t memory = std::size_t{512} << 20;
    std::string_view step = "Rounding weights";
};

using LayerVisitor = std::function<Result<LayerValues>(LayerPair, LayerInputs)>;

/// Shows `visit` what each layer reads in the reference, and in `changed` with the values that the
/// layers before it got.
Result<void> walkLayers(const LayerWalk& walk, Graph changed, const LayerVisitor& visit,
                        const Progress& progress);

}  // namespace lowerdeck
