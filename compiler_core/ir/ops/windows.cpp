#include "compiler_core/ir/ops/windows.h"

#include <algorithm>

namespace lowerdeck {
namespace {

Shape list(const Pair& pair) {
    return {pair[0], pair[1]};
}

Pair kernelOf(const TensorType& weights) {
    return {weights.shape[2], weights.shape[3]};
}

Result<void> requireSteps(const Pair& kernel, const Pair& stride, const Pair& dilation) {
    // Far above any real window, and small enough that no product below can overflow.
    constexpr std::int64_t limit = std::int64_t{1} << 30;
    for (const Pair& steps : {kernel, stride, dilation}) {
        if (std::ranges::min(steps) < 1 || std::ranges::max(steps) > limit) {
            return fail("kernel, stride and dilation must be positive, but one is {}", list(steps));
        }
    }
    return {};
}

Result<TensorType> slide(const TensorType& input, std::int64_t channels, const Pair& kernel,
                         const Pair& stride, const Padding& padding, const Pair& dilation) {
    LD_TRY(requireSteps(kernel, stride, dilation));
    if (std::ranges::min(padding) < 0) return fail("padding cannot be negative");
    Shape shape{input.shape[0], channels};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const std::int64_t extent = input.shape[axis + 2] + padding[axis] + padding[axis + 2];
        const std::int64_t reach = dilation[axis] * (kernel[axis] - 1) + 1;
        if (reach > extent) return fail("a window of {} does not fit into {}", reach, extent);
        shape.push_back((extent - reach) / stride[axis] + 1);
    }
    return TensorType{DType::Float32, shape};
}

Result<void> requireFilter(InputTypes inputs, std::int64_t groups, Interval clamp) {
    LD_TRY(requireFloat(inputs, 4));
    const Shape& weights = inputs[operands::weights].shape;
    if (weights.size() != 4 || groups < 1 || weights[0] % groups != 0 ||
        inputs[0].shape[1] % groups != 0 || weights[1] != inputs[0].shape[1] / groups) {
        return fail("weights of shape {} in {} groups do not fit an input of shape {}", weights,
                    groups, inputs[0].shape);
    }
    if (inputs[operands::bias].shape != Shape{weights[0]}) {
        return fail("a bias of shape {} does not fit {} channels", inputs[operands::bias].shape,
                    weights[0]);
    }
    return requireOrdered(clamp);
}

bool poolsNothing(const Pair& kernel, const Pair& stride, Interval clamp) {
    return kernel == Pair{1, 1} && stride == Pair{1, 1} && !clamp.bounded();
}

/// How many pixels a batch of images has.
std::int64_t positions(const Shape& image) {
    return image[0] * image[2] * image[3];
}

bool isSymmetric(const Padding& padding) {
    return padding[0] == padding[2] && padding[1] == padding[3];
}

/// ATen's pools take only equal padding of at most half the kernel.
bool poolCanPad(const Padding& padding, const Pair& kernel) {
    return isSymmetric(padding) && 2 * padding[0] <= kernel[0] && 2 * padding[1] <= kernel[1];
}

Operand padImage(AtenForm& aten, Operand image, const Padding& padding, double value) {
    return aten.pad(image, {0, 0, padding[0], padding[1]}, {0, 0, padding[2], padding[3]}, value);
}

}  // namespace

Result<TensorType> Conv2d::infer(InputTypes inputs) const {
    LD_TRY(requireFilter(inputs, groups, clamp));
    return slide(inputs[0], inputs[operands::weights].shape[0], kernelOf(inputs[operands::weights]),
                 stride, padding, dilation);
}

Operand Conv2d::toAten(AtenForm& aten) const {
    const Shape weights = aten.shapeOf(AtenForm::input(operands::weights));
    if (groups > 1 && weights == Shape{groups, 1, 1, 1} && stride == Pair{1, 1} &&
        padding == Padding{}) {
        // It scales each channel, for which LibTorch would run a convolution a channel.
        const auto row = [&](std::size_t operand) {
            return aten.reshape(AtenForm::input(operand), {1, groups, 1, 1});
        };
        const Operand product =
            aten.call("aten::mul.Tensor", {AtenForm::input(0), row(operands::weights)});
        return aten.clamp(aten.call("aten::add.Tensor", {product, row(operands::bias), 1L}), clamp);
    }
    // LibTorch's channels-last kernel can crash on a window that holds nothing but padding.
    const bool own = isSymmetric(padding) && dilation == Pair{1, 1} && padding[0] < weights[2] &&
                     padding[1] < weights[3];
    const Operand image = own ? AtenForm::input(0) : padImage(aten, AtenForm::input(0), padding, 0);
    const Shape rest = own ? Shape{padding[0], padding[1]} : Shape{0, 0};
    return aten.clamp(
        aten.call("aten::convolution",
                  {image, AtenForm::input(operands::weights), AtenForm::input(operands::bias),
                   list(stride), rest, list(dilation), false, Shape{0, 0}, groups}),
        clamp);
}

std::int64_t Conv2d::multiplyAccumulates(InputTypes inputs, const Shape& result) {
    return positions(result) * elementCount(inputs[operands::weights].shape);
}

Result<TensorType> ConvTranspose2d::infer(InputTypes inputs) const {
    LD_TRY(requireFilter(inputs, groups, clamp));
    const Pair kernel = kernelOf(inputs[operands::weights]);
    LD_TRY(requireSteps(kernel, stride, dilation));
    Shape shape{inputs[0].shape[0], inputs[operands::weights].shape[0]};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        shape.push_back((inputs[0].shape[axis + 2] - 1) * stride[axis] - 2 * padding[axis] +
                        dilation[axis] * (kernel[axis] - 1) + outputPadding[axis] + 1);
        if (shape.back() < 1) return fail("padding {} leaves no output", list(padding));
    }
    return TensorType{DType::Float32, shape};
}

Operand ConvTranspose2d::toAten(AtenForm& aten) const {
    const Shape ours = aten.shapeOf(AtenForm::input(operands::weights));
    const std::int64_t outputs = ours[0] / groups;
    Operand weights = AtenForm::input(operands::weights);
    if (groups == 1) {
        const Shape order{1, 0, 2, 3};
        weights = aten.call("aten::permute", {weights, order}, permute(ours, order));
    } else {
        const Shape grouped{groups, outputs, ours[1], ours[2] * ours[3]};
        const Shape order{0, 2, 1, 3};
        weights = aten.call("aten::permute", {aten.reshape(weights, grouped), order},
                            permute(grouped, order));
        weights = aten.reshape(weights, {groups * ours[1], outputs, ours[2], ours[3]});
    }
    return aten.clamp(
        aten.call("aten::convolution",
                  {AtenForm::input(0), weights, AtenForm::input(operands::bias), list(stride),
                   list(padding), list(dilation), true, list(outputPadding), groups}),
        clamp);
}

std::int64_t ConvTranspose2d::multiplyAccumulates(InputTypes inputs, const Shape& /*result*/) {
    return positions(inputs[operands::input].shape) * elementCount(inputs[operands::weights].shape);
}

OpTrait MaxPool2d::traits() const {
    using enum OpTrait;
    return Window | Selection | CommutesWithScaling |
           traitIf(poolsNothing(kernel, stride, clamp), IdentityIfSameShape);
}

Result<TensorType> MaxPool2d::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs, 4));
    LD_TRY(requireOrdered(clamp));
    return slide(inputs[0], inputs[0].shape[1], kernel, stride, padding, dilation);
}

Operand MaxPool2d::toAten(AtenForm& aten) const {
    const bool own = poolCanPad(padding, kernel);
    const Operand image =
        own ? AtenForm::input(0) : padImage(aten, AtenForm::input(0), padding, Interval{}.low);
    const Shape rest = own ? Shape{padding[0], padding[1]} : Shape{0, 0};
    const Operands valuesAndIndices = aten.call(
        "aten::max_pool2d_with_indices",
        {image, list(kernel), list(stride), rest, list(dilation), false},
        {TensorType{DType::Float32, aten.resultShape}, TensorType{DType::Int64, aten.resultShape}});
    return aten.clamp(valuesAndIndices.front(), clamp);
}

OpTrait AvgPool2d::traits() const {
    using enum OpTrait;
    return Window | CommutesWithScaling |
           traitIf(poolsNothing(kernel, stride, clamp), IdentityIfSameShape);
}

Result<TensorType> AvgPool2d::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs, 4));
    LD_TRY(requireOrdered(clamp));
    return slide(inputs[0], inputs[0].shape[1], kernel, stride, padding, {1, 1});
}

Operand AvgPool2d::toAten(AtenForm& aten) const {
    const auto pool = [&](Operand image, const Shape& own) {
        return aten.call("aten::avg_pool2d",
                         {image, list(kernel), list(stride), own, false, false, None{}});
    };
    const Operand image = AtenForm::input(0);
    if (poolCanPad(padding, kernel))
        return aten.clamp(pool(image, {padding[0], padding[1]}), clamp);

    const Operand ones = aten.call("aten::fill.Scalar", {image, 1.0}, aten.shapeOf(image));
    const Operand sums = pool(padImage(aten, image, padding, 0), {0, 0});
    const Operand shares = pool(padImage(aten, ones, padding, 0), {0, 0});
    return aten.clamp(aten.call("aten::div.Tensor", {sums, shares}), clamp);
}

Result<TensorType> Resize::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs, 4));
    if (std::ranges::min(size) < 1) return fail("cannot resize to {}", list(size));
    return TensorType{DType::Float32, {inputs[0].shape[0], inputs[0].shape[1], size[0], size[1]}};
}

Operand Resize::toAten(AtenForm& aten) const {
    const Operand image = AtenForm::input(0);
    return kind == Kind::Nearest
               ? aten.call("aten::upsample_nearest2d.vec", {image, list(size), None{}})
               : aten.call("aten::upsample_bilinear2d.vec",
                           {image, list(size), alignCorners, None{}});
}

}  // namespace lowerdeck
