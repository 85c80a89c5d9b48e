#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lowerdeck {

// In `lowerdeck` itself, this `operator|` would hide the global ones, such as Qt's for keys.
namespace op_traits {

/// What an operator is. Passes ask these instead of listing operators. They combine with `|`.
enum class OpTrait : std::uint32_t {
    None = 0,

    Source = 1U << 0,      // a value that no operator computes
    Generic = 1U << 1,     // an ATen call that has no typed form, or one of its results
    Conversion = 1U << 2,  // keeps the logical values and changes how they are stored

    Movement = 1U << 3,       // copies elements and computes nothing
    View = 1U << 4,           // a movement whose elements all come from its one input
    Rearrangement = 1U << 5,  // a view that holds each element exactly once

    Elementwise = 1U << 6,     // arithmetic on the elements at one index
    Window = 1U << 7,          // slides over the last two dimensions of an NCHW tensor
    Contraction = 1U << 8,     // sums products
    Reduction = 1U << 9,       // leaves one value of whole dimensions
    Normalization = 1U << 10,  // divides by a statistic of its input
    Affine = 1U << 11,         // its operands are an input, weights and a bias

    Selection = 1U << 12,    // picks the largest or the smallest of many elements
    Exponential = 1U << 13,  // turns an absolute error in its input into a relative one
    Singular = 1U << 14,     // it or its slope is unbounded where its last operand nears zero
    /// The largest and smallest elements of its inputs decide those of its result.
    PassesExtremes = 1U << 15,
    /// A positive factor on all inputs comes out as the same factor, its clamp aside.
    CommutesWithScaling = 1U << 16,
    /// It returns its first input unchanged whenever that has the result's shape.
    IdentityIfSameShape = 1U << 17,
};

constexpr OpTrait operator|(OpTrait left, OpTrait right) {
    return OpTrait{static_cast<std::uint32_t>(left) | static_cast<std::uint32_t>(right)};
}

}  // namespace op_traits

using op_traits::OpTrait;

constexpr bool overlaps(OpTrait left, OpTrait right) {
    return (static_cast<std::uint32_t>(left) & static_cast<std::uint32_t>(right)) != 0;
}

/// For traits that depend on an attribute.
constexpr OpTrait traitIf(bool condition, OpTrait trait) {
    return condition ? trait : OpTrait::None;
}

/// The usual lists of operands, and the position of each operand in them.
namespace operands {

inline constexpr std::array<std::string_view, 1> unary{"input"};
inline constexpr std::array<std::string_view, 2> binary{"lhs", "rhs"};
inline constexpr std::array<std::string_view, 3> affine{"input", "weights", "bias"};

inline constexpr std::size_t input = 0;
inline constexpr std::size_t weights = 1;
inline constexpr std::size_t bias = 2;
inline constexpr std::size_t lhs = 0;
inline constexpr std::size_t rhs = 1;

}  // namespace operands
}  // namespace lowerdeck
