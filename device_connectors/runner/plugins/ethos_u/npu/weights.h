#pragma once

#include <map>

#include "device_connectors/runner/plugins/ethos_u/npu/weight_order.h"

namespace lowerdeck::npu {

/// Decoding takes longer than a run, so its results are kept, by the bytes that they came from.
class WeightCache {
public:
    const Weights& unpacked(const WeightLayout& layout, std::span<const ConstMemory> streams);

private:
    struct Entry {
        std::vector<std::vector<std::byte>> streams;
        Weights weights;
    };

    std::multimap<WeightLayout, Entry> entries_;
};

}  // namespace lowerdeck::npu
