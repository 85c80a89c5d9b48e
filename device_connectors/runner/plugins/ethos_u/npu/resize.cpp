#include <algorithm>

#include "device_connectors/runner/plugins/ethos_u/npu/output_stage.h"

namespace lowerdeck::npu {
namespace {

using Index = std::int64_t;

/// The two inputs around an output's place, and how many parts of a step it is from each.
struct Neighbours {
    std::array<Index, 2> places;
    std::array<Index, 2> shares;
};

struct ResizeAxis {
    Index inputs;
    Index parts;
    Index step;
    Index offset;

    ResizeAxis(const Registers& registers, int axis)
        : inputs(registers.size(Register::KernelWidth + axis)),
          parts(registers.bits(Register::ResizeXScale + axis, 0, 11) + 1),
          step(registers.bits(Register::ResizeXStep + axis, 0, 4) * parts +
               (registers.word(Register::ResizeXStep + axis) & 0x7ff)),
          offset((registers.bits(Register::ResizeXOffset + axis, 0, 12) ^ 0x800) - 0x800) {}

    [[nodiscard]] Neighbours around(Index output, bool interpolates) const {
        const Index place = output * step + offset;
        const Index fraction = (place % parts + parts) % parts;
        const Index before = (place - fraction) / parts;
        const Index nearest = 2 * fraction >= parts ? 1 : 0;
        const Index second = interpolates ? fraction : nearest;
        return {{std::clamp<Index>(before, 0, inputs - 1),
                 std::clamp<Index>(before + 1, 0, inputs - 1)},
                {(interpolates ? parts : 1) - second, second}};
    }
};

}  // namespace

void resize(State& state, int mode) {
    constexpr int bilinear = 0;
    constexpr int nearest = 2;
    constexpr int fractionBits = 16;
    if (!state.chip.isU85 || (mode != bilinear && mode != nearest))
        throw Fault("this resize is not simulated");
    const ResizeAxis across(state.registers, 0);
    const ResizeAxis down(state.registers, 1);
    const FeatureMap input = FeatureMap::input(state);
    OutputStage output(state, globalScale(state));
    const Index depth = output.depth;
    std::vector<std::int64_t> line(volume(1, across.inputs, depth));
    for (Index y = 0; y < output.height; ++y) {
        std::ranges::fill(output.row, 0);
        const Neighbours rows = down.around(y, mode == bilinear);
        for (int row = 0; row < 2; ++row) {
            input.read(rows.places[row], across.inputs, depth, line.data(), depth);
            for (Index x = 0; x < output.width; ++x) {
                const auto [places, shares] = across.around(x, mode == bilinear);
                for (Index c = 0; c < depth; ++c) {
                    output.row[x * depth + c] += (rows.shares[row] << fractionBits) *
                                                 (shares[0] * line[places[0] * depth + c] +
                                                  shares[1] * line[places[1] * depth + c]);
                }
            }
        }
        output.finish(y);
    }
}

}  // namespace lowerdeck::npu
