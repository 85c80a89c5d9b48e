#include "compiler_core/compress/prunable.h"

#include "compiler_core/tune/channel_groups.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {
namespace {

bool isDepthwise(const Node& node) {
    return node.is<Conv2d>() && groupCount(node.op) > 1 &&
           groupCount(node.op) == node.type.shape[1];
}

bool canNarrow(const Node& node) {
    if (node.is<Conv2d, Linear>()) return groupCount(node.op) == 1 || isDepthwise(node);
    const auto* sum = node.as<Binary>();
    return node.is<MaxPool2d, AvgPool2d, Resize, Reduce, Clamp, Unary, Reshape, Permute, Pad>() ||
           (sum != nullptr && sum->kind == Binary::Kind::Add);
}

}  // namespace

std::vector<PrunableGroup> prunableGroups(const Graph& graph) {
    std::set<Hash> gates;
    for (const Node& node : graph.nodes) {
        if (isGated(node)) gates.insert(node.key);
    }
    std::vector<PrunableGroup> groups;
    for (const ChannelGroup& scaled : channelGroups(graph, gates)) {
        PrunableGroup group{scaled.channels, scaled.writers, scaled.readers,
                            transformed<ValueId>(scaled.members, &ChannelGroup::Member::id)};
        // A depthwise convolution joins the channels that it reads to those that it writes.
        std::erase_if(groups, [&](const PrunableGroup& other) {
            const auto joins = [&](const PrunableGroup& from, const PrunableGroup& to) {
                return std::ranges::any_of(from.readers, [&](ValueId id) {
                    return isDepthwise(graph[id]) && isAmong(id, to.writers);
                });
            };
            if (other.channels != group.channels || (!joins(other, group) && !joins(group, other)))
                return false;
            for (const auto list :
                 {&PrunableGroup::writers, &PrunableGroup::readers, &PrunableGroup::members})
                appendRange(group.*list, other.*list);
            return true;
        });
        groups.push_back(std::move(group));
    }
    std::erase_if(groups, [&](const PrunableGroup& group) {
        const auto narrows = [&](ValueId id) {
            const bool isJoined = isAmong(id, group.readers) && isAmong(id, group.writers);
            return canNarrow(graph[id]) && (isJoined || !isDepthwise(graph[id]));
        };
        return !std::ranges::all_of(group.members, narrows) ||
               !std::ranges::all_of(group.readers, narrows);
    });
    for (PrunableGroup& group : groups)
        std::erase_if(group.readers, [&](ValueId id) { return isDepthwise(graph[id]); });
    return groups;
}

}  // namespace lowerdeck
