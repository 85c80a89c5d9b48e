#include "compiler_core/tune/channel_groups.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {
namespace {

using Axis = std::optional<std::int64_t>;

/// A reshape keeps the channels where it leaves as many elements on either side of them.
Axis axisAfterReshape(const Shape& from, std::int64_t axis, const Shape& to) {
    const std::int64_t before = elementCount({from.begin(), from.begin() + axis});
    std::int64_t passed = 1;
    for (std::int64_t dim = 0; dim < std::ssize(to); passed *= to[dim++]) {
        if (passed == before && to[dim] == from[axis]) return dim;
    }
    return {};
}

bool commutesWithScaling(const Node& node, std::int64_t axis, const Shape& input) {
    if (node.type.rank() != std::ssize(input) || node.type.shape[axis] != input[axis]) return false;
    // A window mixes neighbouring positions, whose factors would differ.
    return node.has(OpTrait::CommutesWithScaling) &&
           (!node.has(OpTrait::Window) || axis == node.channelAxis());
}

/// Where the channels of an input lie in the result, if the node only passes their scale on.
Axis axisThrough(const Node& node, const Shape& input, std::int64_t axis) {
    if (node.is<Reshape>()) return axisAfterReshape(input, axis, node.type.shape);
    if (const auto* permute = node.as<Permute>()) return inversePermutation(permute->order)[axis];
    return commutesWithScaling(node, axis, input) ? Axis(axis) : std::nullopt;
}

class GroupFinder {
public:
    GroupFinder(const Graph& graph, const std::set<Hash>& gates)
        : graph_(graph),
          gates_(gates),
          axes_(graph.size()),
          parents_(graph.size()),
          blocked_(graph.size()) {
        std::iota(parents_.begin(), parents_.end(), 0);
        for (const Node& node : graph.nodes) ++keyCounts_[node.key];
    }

    std::vector<ChannelGroup> find() && {
        for (ValueId id = 0; id < graph_.size(); ++id) visit(id);
        for (const ValueId output : graph_.outputs) blocked_[output] = true;

        std::map<ValueId, ChannelGroup> groups;
        for (ValueId id = 0; id < graph_.size(); ++id) {
            if (axes_[id]) add(id, groups[root(id)]);
        }
        for (const ValueId id : readers_) groups[root(graph_[id].input())].readers.push_back(id);
        for (ValueId id = 0; id < graph_.size(); ++id) {
            if (blocked_[id]) groups.erase(root(id));
        }
        std::vector<ChannelGroup> found;
        for (auto& [id, group] : groups) {
            if (group.channels > 1 && !group.readers.empty()) found.push_back(std::move(group));
        }
        return found;
    }

private:
    /// Factors are stored by key, so two nodes that compute the same cannot have their own.
    [[nodiscard]] bool takesFactors(const Node& node) const {
        if (!node.has(OpTrait::Affine)) return false;
        const auto isPlain = [&](ValueId id) {
            const Tensor* tensor = graph_.constant(id);
            return tensor != nullptr && tensor->dtype() == DType::Float32 && tensor->size() > 0;
        };
        return isPlain(node.weights()) && isPlain(node.bias()) && keyCounts_.at(node.key) == 1 &&
               graph_[node.bias()].type.rank() == 1 && node.type.byteSize() > 0;
    }

    void visit(ValueId id) {
        const Node& node = graph_[id];
        if (takesFactors(node)) {
            axes_[id] = node.channelAxis();
            if (node.hasWeights() && axes_[node.input()] == axes_[id]) {
                readers_.push_back(id);
                return;
            }
        } else if (const std::optional<ValueId> carrier = carrierOf(node)) {
            axes_[id] = axes_[*carrier];
            parents_[root(*carrier)] = root(id);
            for (const ValueId input : node.inputs)
                blocked_[input] = blocked_[input] || input != *carrier;
            return;
        } else if (const Axis axis = sharedAxis(node)) {
            axes_[id] = axis;
            for (const ValueId input : node.inputs) parents_[root(input)] = root(id);
            return;
        }
        for (const ValueId input : node.inputs) blocked_[input] = true;
    }

    /// The one input whose factors the node passes on: that of a gated activation, or the larger
    /// side of a product such as a squeeze-and-excitation.
    [[nodiscard]] std::optional<ValueId> carrierOf(const Node& node) const {
        if (gates_.contains(node.key) && isGated(node) && keyCounts_.at(node.key) == 1 &&
            axes_[node.input()] == 1)
            return node.input();
        const auto* product = node.as<Binary>();
        if (product == nullptr || product->kind != Binary::Kind::Mul) return {};
        const auto isWhole = [&](ValueId id) { return graph_[id].type.shape == node.type.shape; };
        const ValueId larger = isWhole(node.lhs()) ? node.lhs() : node.rhs();
        if (isWhole(node.lhs()) == isWhole(node.rhs()) || !axes_[larger]) return {};
        return larger;
    }

    [[nodiscard]] Axis sharedAxis(const Node& node) const {
        Axis shared;
        for (const ValueId input : node.inputs) {
            if (!axes_[input]) return {};
            const Axis axis = axisThrough(node, graph_[input].type.shape, *axes_[input]);
            if (!axis || (shared && shared != axis)) return {};
            shared = axis;
        }
        return shared;
    }

    void add(ValueId id, ChannelGroup& group) {
        const Node& node = graph_[id];
        group.channels = node.type.shape[*axes_[id]];
        group.members.push_back({id, *axes_[id]});
        if (takesFactors(node)) group.writers.push_back(id);
        if (isGated(node)) group.gates.push_back(id);
        const Interval clamp = boundsOf(node.op);
        if (clamp.low > 0 || clamp.high < 0) blocked_[id] = true;
        for (const float bound : {clamp.low, clamp.high})
            group.saturates = group.saturates || (std::isfinite(bound) && bound != 0);
    }

    ValueId root(ValueId id) {
        while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
        return id;
    }

    const Graph& graph_;
    const std::set<Hash>& gates_;
    std::vector<Axis> axes_;
    ValueIds parents_;
    std::vector<bool> blocked_;  // a user does not commute with scaling
    ValueIds readers_;
    std::unordered_map<Hash, int> keyCounts_;
};

}  // namespace

std::vector<ChannelGroup> channelGroups(const Graph& graph, const std::set<Hash>& gates) {
    return GroupFinder(graph, gates).find();
}

}  // namespace lowerdeck
