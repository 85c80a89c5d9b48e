#pragma once

#include <span>

#include "compiler_core/quantize/checked_samples.h"
#include "compiler_core/tune/graph_cuts.h"

namespace lowerdeck {

/// One sample's loss.
struct LossValue {
    double loss = 0;
    std::size_t right = 0;  // of `answers`
    std::size_t answers = 0;
    Tensors gradients;  // its gradient at each output; empty where there is none
};

/// The mean over the labelled rows or pixels of the first output, which holds scores.
LossValue crossEntropy(std::span<const Tensor> outputs, const Tensor& label,
                       const ClassLayout& layout);

/// The squared difference from the teacher's outputs, each divided by its usual energy. With a
/// layout, an answer is right if it is the teacher's.
LossValue distillation(std::span<const Tensor> outputs, std::span<const Tensor> teacher,
                       std::span<const double> energies, const std::optional<ClassLayout>& layout);

}  // namespace lowerdeck
