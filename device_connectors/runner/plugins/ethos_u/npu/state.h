#pragma once

#include <optional>

#include "device_connectors/runner/plugins/ethos_u/npu/driver_payload.h"
#include "device_connectors/runner/plugins/ethos_u/npu/feature_map.h"
#include "device_connectors/runner/plugins/ethos_u/npu/weights.h"

namespace lowerdeck::npu {

/// All that one operation can leave for the next.
struct State {
    Chip chip;
    Registers registers;
    Regions regions;
    std::vector<std::byte> internal;
    std::array<std::optional<FeatureMap>, 8> chained;  // a U85 hands these on without storing them
    std::vector<std::int64_t> accumulators;            // of an operation that gave no output
    WeightCache weights;
    std::vector<std::int16_t> image;  // to spare each convolution an allocation
};

/// The count of a buffer that the registers ask for. No real program comes near the limit.
inline std::size_t volume(std::int64_t height, std::int64_t width, std::int64_t depth) {
    constexpr double most = 1 << 28;
    if (static_cast<double>(height) * static_cast<double>(width) * static_cast<double>(depth) >
        most)
        throw Fault("an operation is too large to simulate");
    return static_cast<std::size_t>(height * width * depth);
}

void convolve(State& state, bool depthwise);
/// On a U85, with the weights in the second input.
void multiplyMatrices(State& state);
void pool(State& state, int mode);
void resize(State& state, int mode);
void computeElementwise(State& state, int mode);
void transfer(State& state);

}  // namespace lowerdeck::npu
