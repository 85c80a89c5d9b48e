#include "compiler_core/backends/neutron/rescaling.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck::neutron {
namespace {

Interval rangeOf(Activation activation) {
    switch (activation) {
        case Activation::RELU: return {.low = 0};
        case Activation::RELU6: return {0, 6};
        case Activation::RELU_N1_TO_1: return {-1, 1};
        case Activation::NONE: break;
    }
    return {};
}

}  // namespace

std::int64_t levelOf(double value, const Quantization& grid) {
    const double level = std::nearbyint(value / grid.scale()) + grid.zeroPoint;
    return static_cast<std::int64_t>(std::clamp<double>(level, quantMin, quantMax));
}

Result<void> requireRescalable(const FragmentBuilder& npu, double step) {
    // TFLite shifts a 32-bit sum left before it multiplies, and its hard swish allows no more.
    constexpr double limit = 128;
    const double ratio = step / npu.resultGrid().scale();
    if (ratio < limit) return {};
    return fail("its result has steps {} times finer than what it computes from; the limit is {}",
                std::round(ratio), limit);
}

Activation activationFor(Interval clamp) {
    if (clamp.low == 0) return clamp.high == 6 ? Activation::RELU6 : Activation::RELU;
    return clamp == Interval{-1, 1} ? Activation::RELU_N1_TO_1 : Activation::NONE;
}

Operand finishClamp(FragmentBuilder& npu, Operand operand, Interval clamp, Activation applied) {
    const Quantization grid = npu.qparamsOf(operand);
    const auto bound = [&](Code code, float wanted, float present) {
        const std::int64_t level = levelOf(wanted, grid);
        if (level == levelOf(present, grid)) return;
        const Operands inputs{operand, npu.scalar(level, grid, operand)};
        operand = npu.add(code, inputs, npu.shapeOf(operand), {}, grid);
    };
    bound(Code::MAXIMUM, clamp.low, rangeOf(applied).low);
    bound(Code::MINIMUM, clamp.high, rangeOf(applied).high);
    return operand;
}

Operand addClamped(FragmentBuilder& npu, Code code, Operands inputs, Shape shape, Options options,
                   Interval clamp) {
    const Activation activation = options.activation = activationFor(clamp);
    const Operand result = npu.add(code, std::move(inputs), std::move(shape), std::move(options));
    return finishClamp(npu, result, clamp, activation);
}

Result<Operand> requantize(FragmentBuilder& npu, Operand operand) {
    const Quantization grid = npu.qparamsOf(operand);
    if (grid == npu.resultGrid()) return operand;
    LD_TRY(requireRescalable(npu, grid.scale()));
    // ExecuTorch never gives NXP's converter a QUANTIZE, but adding zero does the same.
    const Operands inputs{operand, npu.scalar(grid.zeroPoint, grid, operand)};
    return npu.add(Code::ADD, inputs, npu.shapeOf(operand));
}

}  // namespace lowerdeck::neutron
