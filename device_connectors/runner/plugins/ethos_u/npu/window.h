#pragma once

#include <algorithm>

#include "device_connectors/runner/plugins/ethos_u/npu/state.h"

namespace lowerdeck::npu {

/// How a kernel moves along one axis.
struct WindowAxis {
    std::int64_t reach;  // of the dilated kernel
    std::int64_t stride;
    std::int64_t dilation;
    std::int64_t before;  // padding
    std::int64_t after;
    std::int64_t outputs;

    [[nodiscard]] std::int64_t taps() const { return (reach - 1) / dilation + 1; }
    [[nodiscard]] std::int64_t padded() const { return (outputs - 1) * stride + reach; }
    /// No register holds the input's size: it follows from the output's.
    [[nodiscard]] std::int64_t inputs() const {
        return std::max<std::int64_t>(0, padded() - before - after);
    }
    /// The taps of an output that are not padding.
    [[nodiscard]] std::int64_t tapsInside(std::int64_t output) const {
        const std::int64_t start = output * stride;
        return std::min(start + reach, before + inputs()) - std::max(start, before);
    }
};

struct Window {
    explicit Window(const Registers& registers)
        : y(axisOf(registers, 1,
                   {Register::KernelHeight, Register::PadTop, Register::PadBottom,
                    Register::OfmHeight})),
          x(axisOf(
              registers, 0,
              {Register::KernelWidth, Register::PadLeft, Register::PadRight, Register::OfmWidth})) {
    }

    /// The input less its zero point, upscaled and padded. A vector's worth of values follows it.
    template <typename Value>
    void read(const State& state, std::int64_t depth, Value padding,
              std::vector<Value>& image) const {
        constexpr int repeats = 1;
        const FeatureMap input = FeatureMap::input(state);
        const int upscale = state.registers.bits(Register::IfmUpscale, 0, 2);
        const std::int64_t step = upscale == 0 ? 1 : 2;
        const std::size_t count = volume(y.padded(), x.padded(), depth) + 16;
        if (image.size() < count) image.resize(count);
        if (upscale != 0 || isPadded()) std::fill_n(image.begin(), count, padding);
        for (std::int64_t line = 0; line < y.inputs() && x.inputs() > 0;
             line += upscale == repeats ? 1 : step) {
            Value* to = image.data() + ((y.before + line) * x.padded() + x.before) * depth;
            input.read(line / step, (x.inputs() + step - 1) / step, depth, to, step * depth);
            for (std::int64_t odd = 1; upscale == repeats && odd < x.inputs(); odd += 2)
                std::copy_n(to + (odd - 1) * depth, depth, to + odd * depth);
        }
    }

    [[nodiscard]] bool isPadded() const { return y.before + y.after + x.before + x.after > 0; }

    WindowAxis y;
    WindowAxis x;

private:
    static WindowAxis axisOf(const Registers& registers, int axis,
                             const std::array<Register, 4>& names) {
        const auto bit = [&](int at) { return registers.bits(Register::KernelStride, at, 1); };
        return {.reach = registers.size(names[0]),
                .stride = 1 + bit(axis) + 2 * bit(6 + 3 * axis),
                .dilation = 1 + bit(3 + axis),
                .before = registers.bits(names[1], 0, 7),
                .after = registers.bits(names[2], 0, 8),
                .outputs = registers.size(names[3])};
    }
};

}  // namespace lowerdeck::npu
