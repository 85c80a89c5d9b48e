#pragma once

#include <ATen/core/Tensor.h>
#include <functional>

#include "compiler_core/tune/layer_solver.h"

// Tensors have the layer's groups along dimension 0. Weights are [groups, width, outputs].

namespace lowerdeck {

/// Splits a dimension among threads in pieces of a fixed size, so the sums are always the same.
Result<void> inPieces(std::int64_t size, std::int64_t piece, const Progress& progress,
                      const std::function<void(std::int64_t first, std::int64_t count)>& work);

at::Tensor rowsInOrder(const at::Tensor& matrix, const at::Tensor& order);

/// What a layer should compute so that, from the changed model's values, it comes nearest to the
/// reference's result. Its calls throw what LibTorch does.
class LayerRegression {
public:
    /// It works in the memory of `inputs`, which must outlive it.
    static Result<LayerRegression> create(const Tensor& weights, const Tensor& bias,
                                          LayerInputs& inputs, const Progress& progress);

    at::Tensor order;   // of the inputs, the one with the least variance first
    at::Tensor factor;  // the lower Cholesky factor of their damped Gram matrix, in that order
    at::Tensor wanted;  // the weights, likewise

    [[nodiscard]] std::int64_t rowCount() const { return rows_.size(1); }
    [[nodiscard]] at::Tensor inOwnOrder(const at::Tensor& matrix) const {
        return rowsInOrder(matrix, order.argsort(true, 1, false));
    }
    /// For weights in their own order: the bias that takes up the mean of what is left behind the
    /// clamp.
    [[nodiscard]] Result<Tensor> biasFor(const at::Tensor& solved, const Progress& progress) const;

private:
    LayerInputs* inputs_ = nullptr;
    at::Tensor original_;
    at::Tensor bias_;
    at::Tensor rows_;     // centred, as is `missing_`
    at::Tensor missing_;  // from the results, because of the earlier layers' errors
    at::Tensor meanRow_;
    at::Tensor meanMissing_;
};

}  // namespace lowerdeck
