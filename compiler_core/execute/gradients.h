#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

struct TorchGraph;

/// Runs a graph without state as the interpreter does, and then backwards. Rounding lets gradients
/// through unchanged, and saturation stops them. Several threads may call it at once.
class Differentiator {
public:
    /// Given the outputs, the gradient of a loss at each. An empty tensor stands for none.
    using Loss = std::function<std::vector<Tensor>(std::span<const Tensor> outputs)>;

    static Result<Differentiator> create(const Graph& graph);

    /// With `values` in place of the constants `parameters`: the gradient at each of those.
    [[nodiscard]] Result<std::vector<Tensor>> gradients(std::span<const Tensor> inputs,
                                                        const ValueIds& parameters,
                                                        std::span<const Tensor> values,
                                                        const Loss& loss) const;

    /// For each value, an estimate of the square of what its rounding alone adds to the loss.
    [[nodiscard]] Result<std::vector<double>> roundingEffects(std::span<const Tensor> inputs,
                                                              const Loss& loss) const;

private:
    explicit Differentiator(std::shared_ptr<const TorchGraph> prepared)
        : prepared_(std::move(prepared)) {}

    std::shared_ptr<const TorchGraph> prepared_;
};

}  // namespace lowerdeck
