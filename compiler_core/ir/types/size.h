#pragma once

#include <vector>

#include "compiler_core/base/tensor.h"

namespace lowerdeck {

/// One for each of a graph's inputs.
using InputShapes = std::vector<Shape>;

/// An integer that follows from the shapes of the inputs.
struct Size {
    enum class Kind : std::uint8_t { Number, Dimension, Sum, Product, Quotient };

    Kind kind = Kind::Number;
    std::int64_t value = 0;  // the number, or which dimension
    std::size_t input = 0;
    std::vector<Size> operands;

    static Size number(std::int64_t value) { return {Kind::Number, value}; }
    static Size dimension(std::size_t input, std::int64_t dim) {
        return {Kind::Dimension, dim, input};
    }

    [[nodiscard]] std::int64_t at(const InputShapes& shapes) const;
    [[nodiscard]] Hash hash() const;
};

// These leave out what changes nothing.
Size operator+(Size left, Size right);
Size operator*(Size left, Size right);
/// Rounds down, as Python does. The divisor is positive.
Size operator/(Size left, Size right);

}  // namespace lowerdeck
