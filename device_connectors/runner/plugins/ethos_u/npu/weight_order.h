#pragma once

#include <vector>

#include "device_connectors/runner/plugins/ethos_u/npu/memory.h"

namespace lowerdeck::npu {

/// All that decides the order in which the NPU reads a kernel's weights.
struct WeightLayout {
    bool isU85 = false;
    int macs = 0;
    int streams = 1;  // cores, or a U85's decoders
    bool isDepthwise = false;
    bool isKernelFirst = false;
    bool isWide = false;  // the input has 16 bits
    bool isSparse = false;
    bool isFast = false;
    std::int64_t outputs = 0;
    std::int64_t inputs = 0;  // 1 if depthwise
    std::int64_t height = 0;
    std::int64_t width = 0;
    std::int64_t subkernelHeight = 0;
    std::int64_t subkernelWidth = 0;
    std::int64_t strideY = 0;
    std::int64_t strideX = 0;
    std::int64_t blockDepth = 0;
    std::int64_t microblockDepth = 0;

    auto operator<=>(const WeightLayout&) const = default;
};

/// A row for each output, of height × width × inputs values and zeros up to `pitch`, and zero rows
/// up to a multiple of four. A depthwise kernel has a row for each tap instead.
struct Weights {
    std::int64_t pitch = 0;
    std::vector<std::int16_t> values;

    static constexpr std::int64_t lanes = 16;
    static constexpr std::int64_t rowsAtOnce = 4;

    Weights(std::int64_t rows, std::int64_t columns);
};

/// Decodes the streams, and undoes their order.
Weights unpackWeights(const WeightLayout& layout, std::span<const ConstMemory> streams);

}  // namespace lowerdeck::npu
