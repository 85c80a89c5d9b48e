#pragma once

#include <memory>
#include <vector>

#include "device_connectors/runner/plugins/ethos_u/npu/memory.h"
#include "device_connectors/runner/plugins/ethos_u/npu/registers.h"

namespace lowerdeck::npu {

struct State;

/// Where one of the NPU's tensors lies: in up to four tiles, which let a buffer wrap around.
class FeatureMap {
public:
    static FeatureMap input(const State& state);
    static FeatureMap secondInput(const State& state);
    /// A chained one takes the place of what its buffer held, so the inputs come first.
    static FeatureMap output(State& state);

    /// Each pixel's first `depth` channels, less the zero point. They go `pitch` values apart.
    void read(std::int64_t y, std::int64_t width, std::int64_t depth, std::int16_t* to,
              std::int64_t pitch) const;
    void read(std::int64_t y, std::int64_t width, std::int64_t depth, std::int64_t* to,
              std::int64_t pitch) const;
    /// Keeps the low bits of each value.
    void write(std::int64_t y, std::int64_t x, std::int64_t width, std::int64_t depth,
               const std::int64_t* from) const;
    void writeOne(std::int64_t y, std::int64_t x, std::int64_t channel, std::int64_t value) const;

    std::int64_t elementBytes = 1;
    bool isSigned = true;
    std::int64_t zeroPoint = 0;

private:
    struct Names;

    static FeatureMap stored(const State& state, const Names& names);
    static FeatureMap readFrom(const State& state, const Names& names);

    [[nodiscard]] std::int64_t addressOf(std::int64_t y, std::int64_t x) const;
    /// Calls `visit(address, first channel, count)` for channels that lie side by side.
    template <typename Visit>
    void forEachRun(std::int64_t y, std::int64_t x, std::int64_t depth, Visit visit) const;
    template <typename Value>
    void readAs(std::int64_t y, std::int64_t width, std::int64_t depth, Value* to,
                std::int64_t pitch) const;

    ConstMemory source_;
    Memory target_;
    std::shared_ptr<std::vector<std::byte>> chainBuffer_;
    bool inBricks_ = false;  // of 16 channels
    std::array<std::int64_t, 4> tiles_{};
    std::int64_t leftWidth_ = 0;
    std::int64_t leftHeight_ = 0;
    std::int64_t rightHeight_ = 0;
    std::int64_t strideX_ = 0;
    std::int64_t strideY_ = 0;
    std::int64_t strideBrick_ = 0;
};

}  // namespace lowerdeck::npu
