#pragma once

#include <array>

#include "compiler_core/ir/ops/algebra.h"

// Operators that slide a window over the last two dimensions of an NCHW tensor.

namespace lowerdeck {

using Pair = std::array<std::int64_t, 2>;     // height, width
using Padding = std::array<std::int64_t, 4>;  // top, left, bottom, right

/// Weights [out, in / groups, height, width], bias [out].
struct Conv2d {
    Pair stride{1, 1};
    Padding padding{};
    Pair dilation{1, 1};
    std::int64_t groups = 1;
    Interval clamp;

    static constexpr std::string_view name = "conv2d";
    static constexpr std::tuple attributes{
        Attribute{"stride", &Conv2d::stride}, Attribute{"padding", &Conv2d::padding},
        Attribute{"dilation", &Conv2d::dilation}, Attribute{"groups", &Conv2d::groups},
        Attribute{"clamp", &Conv2d::clamp}};
    static constexpr auto operandNames = operands::affine;
    static constexpr OpTrait traits() { return OpTrait::Window | Linear::traits(); }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
    static std::int64_t multiplyAccumulates(InputTypes inputs, const Shape& result);
};

/// Weights [out, in / groups, height, width], bias [out]. Unlike PyTorch's, the
/// weights lie as a convolution's do, so that folding and quantization treat both alike.
struct ConvTranspose2d {
    Pair stride{1, 1};
    Pair padding{};
    Pair outputPadding{};
    Pair dilation{1, 1};
    std::int64_t groups = 1;
    Interval clamp;

    static constexpr std::string_view name = "conv_transpose2d";
    static constexpr std::tuple attributes{
        Attribute{"stride", &ConvTranspose2d::stride},
        Attribute{"padding", &ConvTranspose2d::padding},
        Attribute{"output_padding", &ConvTranspose2d::outputPadding},
        Attribute{"dilation", &ConvTranspose2d::dilation},
        Attribute{"groups", &ConvTranspose2d::groups},
        Attribute{"clamp", &ConvTranspose2d::clamp}};
    static constexpr auto operandNames = operands::affine;
    static constexpr OpTrait traits() { return OpTrait::Window | Linear::traits(); }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
    static std::int64_t multiplyAccumulates(InputTypes inputs, const Shape& result);
};

/// Padding is left out of the maximum.
struct MaxPool2d {
    Pair kernel{1, 1};
    Pair stride{1, 1};
    Padding padding{};
    Pair dilation{1, 1};
    Interval clamp;

    static constexpr std::string_view name = "max_pool2d";
    static constexpr std::tuple attributes{
        Attribute{"kernel", &MaxPool2d::kernel}, Attribute{"stride", &MaxPool2d::stride},
        Attribute{"padding", &MaxPool2d::padding}, Attribute{"dilation", &MaxPool2d::dilation},
        Attribute{"clamp", &MaxPool2d::clamp}};
    static constexpr auto operandNames = operands::unary;
    [[nodiscard]] OpTrait traits() const;
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

/// Padding is left out of the mean. Padding that counts is a Pad in front.
struct AvgPool2d {
    Pair kernel{1, 1};
    Pair stride{1, 1};
    Padding padding{};
    Interval clamp;

    static constexpr std::string_view name = "avg_pool2d";
    static constexpr std::tuple attributes{
        Attribute{"kernel", &AvgPool2d::kernel}, Attribute{"stride", &AvgPool2d::stride},
        Attribute{"padding", &AvgPool2d::padding}, Attribute{"clamp", &AvgPool2d::clamp}};
    static constexpr auto operandNames = operands::unary;
    [[nodiscard]] OpTrait traits() const;
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

struct Resize {
    enum class Kind : std::uint8_t { Bilinear, Nearest };
    Kind kind{};
    Pair size{1, 1};
    bool alignCorners = false;

    static constexpr std::array names{"resize_bilinear", "resize_nearest"};
    static constexpr std::tuple attributes{Attribute{"size", &Resize::size},
                                           Attribute{"align_corners", &Resize::alignCorners}};
    static constexpr auto operandNames = operands::unary;
    static constexpr OpTrait traits() {
        using enum OpTrait;
        return Window | PassesExtremes | CommutesWithScaling | IdentityIfSameShape;
    }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

}  // namespace lowerdeck
