#include "compiler_core/backends/api/common.h"

#include <algorithm>
#include <cctype>

namespace lowerdeck {

const Node& callOf(const Graph& graph, ValueId id) {
    return graph[graph[id].is<ExtraResult>() ? graph[id].inputs[0] : id];
}

std::string plainName(const Graph& graph, ValueId id) {
    std::string name = displayName(graph, graph[id]);
    std::ranges::replace_if(
        name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return name;
}

RangeRule rangeOfPad(const Pad& pad) {
    return pad.value == 0 ? RangeRule::KeepInput : RangeRule::ImposeOnInputs;
}

Layout layoutOfReshape(const Graph& graph, const Node& reshape) {
    const auto liesAlike = [](const TensorType& type) {
        return type.rank() != 4 || movesNothing(type.shape, {0, 2, 3, 1});
    };
    const bool free = liesAlike(reshape.type) && liesAlike(graph[reshape.inputs[0]].type);
    return free ? Layout::Free : Layout::Contiguous;
}

Shape storedPermutation(const LoweringContext& context, const Shape& order) {
    return permute(inversePermutation(context.input(0).dimOrder()),
                   permute(order, context.result().dimOrder()));
}

}  // namespace lowerdeck
