#pragma once

#include <map>
#include <span>

#include "compiler_core/base/progress.h"
#include "compiler_core/tune/channel_groups.h"
#include "compiler_core/tune/graph_cuts.h"

namespace lowerdeck {

struct ChannelStatistics {
    float low = 0;  // the range always holds zero
    float high = 0;
    double meanSquare = 0;
    double active = 0;  // the share of values other than zero

    void merge(const ChannelStatistics& other, double weight);
};

using StatisticsByChannel = std::map<ValueId, std::vector<ChannelStatistics>>;

/// Of each of those values of a float graph.
Result<StatisticsByChannel> measureChannels(Graph graph,
                                            std::span<const ChannelGroup::Member> values,
                                            std::span<const Tensors> samples,
                                            const Progress& progress);

}  // namespace lowerdeck
