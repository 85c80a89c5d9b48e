
#include "device_connectors/runner/plugins/ethos_u/npu/output_stage.h"
#include "device_connectors/runner/plugins/ethos_u/npu/window.h"

namespace lowerdeck::npu {
namespace {

using Index = std::int64_t;

/// Products of 8-bit values add up in 32 bits, and those of 16-bit ones in 64.
template <typename Sum>
void multiplyAs(const std::int16_t* vectors, Index pitch, Index count, const Weights& weights,
                Index outputs, std::int64_t* sums) {
    constexpr Index rows = Weights::rowsAtOnce;
    const Index length = weights.pitch / Weights::lanes * Weights::lanes;  // tells the compiler so
    for (Index first = 0; first < outputs; first += rows) {
        const std::int16_t* block = weights.values.data() + first * length;
        for (Index x = 0; x < count; x += 2) {
            const Index second = std::min(x + 1, count - 1);
            std::array<Sum, rows> left{};
            std::array<Sum, rows> right{};
            for (Index i = 0; i < length; ++i) {
                for (Index row = 0; row < rows; ++row) {
                    left[row] += vectors[x * pitch + i] * block[row * length + i];
                    right[row] += vectors[second * pitch + i] * block[row * length + i];
                }
            }
            for (Index row = 0; row < rows; ++row) {
                if (first + row == outputs) break;
                sums[x * outputs + first + row] = left[row];
                sums[second * outputs + first + row] = right[row];
            }
        }
    }
}

/// Each vector may be followed by anything, which meets the zeros that pad the weights.
LOWERDECK_VECTORIZED void multiply(const std::int16_t* vectors, Index pitch, const Weights& weights,
                                   bool isWide, OutputStage& output) {
    if (isWide) {
        multiplyAs<std::int64_t>(vectors, pitch, output.width, weights, output.depth,
                                 output.row.data());
    } else {
        multiplyAs<std::int32_t>(vectors, pitch, output.width, weights, output.depth,
                                 output.row.data());
    }
}

template <typename Sum>
void multiplyByChannelAs(const std::int16_t* line, const std::vector<Index>& taps, Index step,
                         const Weights& weights, OutputStage& output) {
    const Index depth = output.depth;
    const Index length = weights.pitch / Weights::lanes * Weights::lanes;
    std::vector<Sum> pixel(length);
    Sum* sums = pixel.data();
    for (Index x = 0; x < output.width; ++x) {
        std::ranges::fill(pixel, 0);
        const std::int16_t* factors = weights.values.data();
        for (const Index tap : taps) {
            const std::int16_t* values = line + x * step + tap;
#pragma omp simd
            for (Index c = 0; c < length; ++c) sums[c] += values[c] * factors[c];
            factors += length;
        }
        std::copy_n(sums, depth, output.row.data() + x * depth);
    }
}

LOWERDECK_VECTORIZED void multiplyByChannel(const std::int16_t* line,
                                            const std::vector<Index>& taps, Index step,
                                            const Weights& weights, bool isWide,
                                            OutputStage& output) {
    if (isWide) {
        multiplyByChannelAs<std::int64_t>(line, taps, step, weights, output);
    } else {
        multiplyByChannelAs<std::int32_t>(line, taps, step, weights, output);
    }
}

bool hasWideInput(const State& state) {
    const int width = state.registers.bits(Register::IfmPrecision, 2, 2);
    if (width > 1) throw Fault("a convolution reads more than 16 bits");
    return width == 1;
}

int microblockDepthOf(const State& state) {
    if (!state.chip.isU85) return state.chip.macs == 32 ? 4 : 8;
    constexpr std::array areas{1, 2, 4, 4, 8, 16, 16, 16};
    return state.chip.macs / 8 / areas.at(state.registers.bits(Register::AccumulatorFormat, 8, 3));
}

WeightLayout layoutOf(const State& state, const Window& window, bool depthwise) {
    const Registers& registers = state.registers;
    const Chip& chip = state.chip;
    const Index subkernel = registers.flag(Register::KernelStride, 5) ? 4 : 8;
    return {.isU85 = chip.isU85,
            .macs = chip.macs,
            .streams =
                chip.isU85 ? chip.weightDecoders : 1 + registers.bits(Register::ParallelMode, 0, 1),
            .isDepthwise = depthwise,
            .isKernelFirst = !depthwise && registers.flag(Register::KernelStride, 2),
            .isWide = hasWideInput(state),
            .isSparse = chip.isU85 && registers.flag(Register::WeightFormat, 4),
            .isFast = chip.isU85 && registers.flag(Register::WeightFormat, 0),
            .outputs = registers.size(Register::OfmDepth),
            .inputs = depthwise ? 1 : registers.size(Register::IfmDepth),
            .height = window.y.taps(),
            .width = window.x.taps(),
            .subkernelHeight = subkernel / window.y.dilation,
            .subkernelWidth = subkernel / window.x.dilation,
            .strideY = window.y.stride,
            .strideX = window.x.stride,
            .blockDepth = registers.size(Register::OfmBlockDepth),
            .microblockDepth = microblockDepthOf(state)};
}

const Weights& weightsOf(State& state, const WeightLayout& layout) {
    const Registers& registers = state.registers;
    const ConstMemory region = state.regions.readable(registers.region(Register::WeightRegion));
    std::vector<ConstMemory> streams(layout.isFast ? 1 : layout.streams);
    for (int index = 0; index < std::ssize(streams); ++index) {
        const Register stream =
            index == 0 ? Register::Weights : Register::MoreWeights + 2 * (index - 1);
        if (registers.word(stream + 1) > 0)
            streams[index] = within(region, registers.word(stream), registers.word(stream + 1));
    }
    return state.weights.unpacked(layout, streams);
}

}  // namespace

void convolve(State& state, bool depthwise) {
    const Window window(state.registers);
    const WeightLayout layout = layoutOf(state, window, depthwise);
    const Weights& weights = weightsOf(state, layout);
    const Index depth = depthwise ? layout.outputs : layout.inputs;
    window.read<std::int16_t>(state, depth, 0, state.image);
    const Index linePitch = window.x.padded() * depth;
    const Index step = window.x.stride * depth;
    std::vector<Index> taps;
    for (Index y = 0; y < window.y.reach; y += window.y.dilation) {
        for (Index x = 0; x < window.x.reach; x += window.x.dilation)
            taps.push_back(y * linePitch + x * depth);
    }

    OutputStage output(state);
    const bool gathers = !depthwise && taps.size() > 1;
    std::vector<std::int16_t> patches(gathers ? volume(1, output.width, weights.pitch) : 0);
    const Index adjacent = window.x.dilation == 1 ? layout.width : 1;
    for (Index y = 0; y < output.height; ++y) {
        const std::int16_t* line = state.image.data() + y * window.y.stride * linePitch;
        for (Index x = 0; gathers && x < output.width; ++x) {
            for (Index tap = 0; tap < std::ssize(taps); tap += adjacent)
                std::copy_n(line + x * step + taps[tap], adjacent * depth,
                            patches.data() + x * weights.pitch + tap * depth);
        }
        if (depthwise) {
            multiplyByChannel(line, taps, step, weights, layout.isWide, output);
        } else {
            multiply(gathers ? patches.data() : line, gathers ? weights.pitch : step, weights,
                     layout.isWide, output);
        }
        output.addCarried(y);
        output.finish(y);
    }
}

/// Each row of the two inputs is a pair of matrices.
void multiplyMatrices(State& state) {
    const Window window(state.registers);
    if (window.y.reach * window.x.reach > 1) throw Fault("a matrix product has a kernel");
    const Index depth = state.registers.size(Register::IfmDepth);
    window.read<std::int16_t>(state, depth, 0, state.image);
    const FeatureMap second = FeatureMap::secondInput(state);
    OutputStage output(state);
    Weights weights(output.depth, depth);
    for (Index y = 0; y < output.height; ++y) {
        second.read(y, output.depth, depth, weights.values.data(), weights.pitch);
        multiply(state.image.data() + y * window.y.stride * window.x.padded() * depth,
                 window.x.stride * depth, weights, hasWideInput(state) || second.elementBytes > 1,
                 output);
        output.addCarried(y);
        output.finish(y);
    }
}

}  // namespace lowerdeck::npu
