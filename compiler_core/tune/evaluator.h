#pragma once

#include "compiler_core/base/progress.h"
#include "compiler_core/tune/graph_cuts.h"

namespace lowerdeck {

/// Compares quantized graphs with the float model on some samples, in front of a final softmax.
class Evaluator {
public:
    static Result<Evaluator> create(const Graph& reference, std::span<const Tensors> samples,
                                    const Progress& progress);

    /// In dB. It is the mean over the float outputs, so a small one counts as much as a large one.
    [[nodiscard]] Result<double> snrOf(const Graph& planned, const Progress& progress) const;

private:
    explicit Evaluator(std::span<const Tensors> samples)
        : samples_(samples), expected_(samples.size()) {}

    std::span<const Tensors> samples_;
    std::vector<Tensors> expected_;
};

}  // namespace lowerdeck
