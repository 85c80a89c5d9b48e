#pragma once

#include "compiler_core/import/builder/graph_builder.h"

// Convolutions and pools on channels-first tensors of any rank, whose padding may differ between
// the sides, as PyTorch's cannot.

namespace lowerdeck::importing {

/// Each has an entry for each spatial axis.
struct Sliding {
    Shape kernel;
    Shape stride;
    Shape dilation;
    Shape before;
    Shape after;

    /// Refuses numbers that are missing or out of range.
    void check(std::int64_t rank) const;
    [[nodiscard]] std::int64_t reach(std::size_t axis) const {
        return (kernel[axis] - 1) * dilation[axis] + 1;
    }
    /// Pads so that the result has the sizes over the strides. An odd one goes behind.
    void padToSame(const Shape& input);
    /// For a transposed convolution: crops its result to these sizes. An odd one goes behind.
    void cropTo(const Shape& input, const Shape& sizes);
};

/// Weights [out, in / groups, ...].
Value convolved(GraphBuilder& graph, Value input, Value weights, std::optional<Value> bias,
                const Sliding& window, std::int64_t groups);
/// Weights [in, out / groups, ...]. The padding is cut off the result, or added if it is negative.
Value convolvedBack(GraphBuilder& graph, Value input, Value weights, std::optional<Value> bias,
                    const Sliding& window, std::int64_t groups);

// Both leave the padding out.
Value maxPooled(GraphBuilder& graph, Value input, const Sliding& window);
Value averagePooled(GraphBuilder& graph, Value input, const Sliding& window);

/// Pads with a value, or cuts where an amount is negative. The amounts are of the last dimensions.
Value padded(GraphBuilder& graph, Value value, const Shape& before, const Shape& after,
             double fill = 0);

}  // namespace lowerdeck::importing
