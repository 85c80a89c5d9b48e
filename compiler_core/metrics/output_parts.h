#pragma once

#include <span>
#include <string>

#include "compiler_core/base/tensor.h"

namespace lowerdeck {

/// An output, cut along one dimension into parts whose magnitudes differ, as a detector's boxes and
/// scores do. One SNR over all of them would say nothing about the small ones.
struct OutputParts {
    std::int64_t axis = 0;
    std::vector<std::size_t> partOfIndex;  // along `axis`; empty if it is all one part
    std::size_t count = 1;

    /// From the float model's values of the output on some samples.
    static OutputParts of(std::span<const Tensor> samples);

    /// The elements of each part.
    [[nodiscard]] std::vector<std::vector<float>> split(const Tensor& output) const;
    /// "[:, 4:10]", or nothing for a whole output.
    [[nodiscard]] std::string subscript(std::size_t part) const;
};

}  // namespace lowerdeck
