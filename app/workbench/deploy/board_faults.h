#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"

// Tells a board that computes wrongly from one that only rounds in its own way.

namespace lowerdeck {

/// Logical and dequantized tensors, by sample and then by input or output.
using SampleTensors = std::vector<std::vector<Tensor>>;

/// What a board should have answered.
struct Expectation {
    SampleTensors simulated;
    /// The float model's answers, which show how much rounding can move the outputs. They are asked
    /// for only if the board is not near the simulation. A finished program has none.
    std::function<Result<SampleTensors>()> inFloat;
    bool isQuantized = false;
    std::vector<double> steps;  // of the outputs that were rounded to integers; 0 for the others
};

/// The first samples of a job that are checked.
inline constexpr std::size_t checkedSamples = 4;

/// What is wrong with the board's answers, if anything.
Result<std::optional<Message>> findFault(const SampleTensors& answers, const Expectation& expected);

}  // namespace lowerdeck
