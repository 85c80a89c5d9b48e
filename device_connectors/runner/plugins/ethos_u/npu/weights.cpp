#include "device_connectors/runner/plugins/ethos_u/npu/weights.h"

#include <algorithm>

namespace lowerdeck::npu {

const Weights& WeightCache::unpacked(const WeightLayout& layout,
                                     std::span<const ConstMemory> streams) {
    const auto isSame = [](ConstMemory left, ConstMemory right) {
        return left.size() == right.size() &&
               (left.empty() || std::memcmp(left.data(), right.data(), left.size()) == 0);
    };
    for (auto [known, end] = entries_.equal_range(layout); known != end; ++known) {
        if (std::ranges::equal(known->second.streams, streams, isSame))
            return known->second.weights;
    }
    Entry entry{{}, unpackWeights(layout, streams)};
    for (const ConstMemory stream : streams)
        entry.streams.emplace_back(stream.begin(), stream.end());
    return entries_.emplace(layout, std::move(entry))->second.weights;
}

}  // namespace lowerdeck::npu
