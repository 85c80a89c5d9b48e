// Operators that pick elements at fixed places. As a few slices, they run on every back end.
#include <numeric>

#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

/// More slices than this take longer than the CPU's own kernel.
constexpr std::int64_t maxSlices = 32;

/// The entries of one dimension at these places, if they lie in few enough runs.
std::optional<Value> picked(GraphBuilder& graph, Value value, std::int64_t dim,
                            const Shape& places) {
    const std::int64_t size = graph.shape(value).at(dim);
    std::vector<std::pair<std::int64_t, std::int64_t>> runs;  // begin and length
    for (const std::int64_t place : places) {
        if (runs.empty() || place != runs.back().first + runs.back().second)
            runs.emplace_back(place, 0);
        ++runs.back().second;
        if (place < 0 || place >= size || std::ssize(runs) > maxSlices) return {};
    }
    if (runs.empty()) return {};
    Values parts;
    for (const auto& [begin, length] : runs)
        parts.push_back(graph.slice(value, dim, begin, length));
    return graph.concat(parts, dim);
}

bool isPickable(const Call& call, const GraphBuilder& graph) {
    return graph.isFloat(call.self()) && !graph.isConstant(call.self()) &&
           graph.rank(call.self()) > 0;
}

Imported pickedAt(const Call& call, GraphBuilder& graph, std::int64_t dim, Value index) {
    if (!isPickable(call, graph) || !graph.isConstant(index) || sizeOf(graph.dtype(index)) == 1)
        return {};
    const Tensor places = graph.content(index).cast(DType::Int64);
    const std::span all = places.elements<std::int64_t>();
    const std::optional<Value> result = picked(graph, call.self(), dim, {all.begin(), all.end()});
    return result ? graph.reshape(*result, call.expected().at(0).shape) : Imported{};
}

Imported indexSelect(const Call& call, GraphBuilder& graph) {
    const Value index = call.tensor("index");
    // ExecuTorch's kernel takes only int64 indices.
    if (graph.dtype(index) != DType::Int64)
        return call.with("index", graph.cast(index, DType::Int64));
    return pickedAt(call, graph, call.dim("dim"), index);
}

Imported index(const Call& call, GraphBuilder& graph) {
    const auto* indices = std::get_if<OptionalOperands>(&call.argument("indices"));
    if (indices == nullptr || indices->empty() || !indices->back() ||
        std::ranges::count(*indices, std::optional<Value>()) + 1 != std::ssize(*indices))
        return {};
    return pickedAt(call, graph, std::ssize(*indices) - 1, *indices->back());
}

Imported flip(const Call& call, GraphBuilder& graph) {
    if (!isPickable(call, graph) || graph.sizesVary) return {};
    std::optional<Value> value = call.self();
    for (const std::int64_t given : call.integers("dims")) {
        const std::int64_t dim = normalizedDim(given, graph.rank(*value));
        if (graph.shape(*value)[dim] > maxSlices) return {};
        Shape places(graph.shape(*value)[dim]);
        std::iota(places.rbegin(), places.rend(), 0);
        value = picked(graph, *value, dim, places);
        if (!value) return {};
    }
    return *value;
}

Imported padFromEdges(const Call& call, GraphBuilder& graph) {
    if (!isPickable(call, graph)) return {};
    const Shape result = call.expected().at(0).shape;
    const Shape amounts = call.integers("padding");  // innermost dimension first
    std::optional<Value> value = call.self();
    for (std::size_t i = 0; value && i < amounts.size(); i += 2) {
        const std::int64_t dim = graph.rank(*value) - 1 - static_cast<std::int64_t>(i / 2);
        const std::int64_t last = graph.shape(*value).at(dim) - 1;
        Shape places(result.at(dim));
        std::iota(places.begin(), places.end(), -amounts[i]);
        for (std::int64_t& place : places) {
            place = call.name().starts_with("reflection")
                        ? last - std::abs(last - std::abs(place))
                        : std::clamp<std::int64_t>(place, 0, last);
        }
        value = picked(graph, *value, dim, places);
    }
    return value ? *value : Imported{};
}

/// `count` windows along a dimension, each with `taps` entries. That dimension then counts the
/// windows, and a new last one the taps.
std::optional<Value> windowsOf(GraphBuilder& graph, Value value, std::int64_t dim,
                               std::int64_t count, std::int64_t taps, Pair steps) {
    if (std::min(count, taps) > maxSlices || std::min(count, taps) < 1) return {};
    // Whichever are fewer are cut out one by one.
    const bool byTap = taps <= count;
    const std::int64_t inner = steps[byTap ? 0 : 1];
    const std::int64_t reach = ((byTap ? count : taps) - 1) * inner + 1;
    Values parts;
    for (std::int64_t part = 0; part < std::min(count, taps); ++part) {
        const std::int64_t begin = part * steps[byTap ? 1 : 0];
        parts.push_back(
            graph.aten("aten::slice.Tensor", {value, dim, begin, begin + reach, inner}));
    }
    Shape shape = graph.shape(parts[0]);
    shape.insert(shape.begin() + dim, std::ssize(parts));
    Shape order = TensorType{.shape = shape}.dimOrder();
    const auto tap = order.begin() + dim + (byTap ? 0 : 1);
    std::rotate(tap, tap + 1, order.end());
    return graph.permute(graph.reshape(graph.concat(parts, dim), shape), order);
}

Imported unfold(const Call& call, GraphBuilder& graph) {
    if (!isPickable(call, graph)) return {};
    const std::int64_t dim = call.dim("dimension");
    const std::optional<Value> windows =
        windowsOf(graph, call.self(), dim, call.expected().at(0).shape.at(dim),
                  call.integer("size"), {call.integer("step"), 1});
    return windows ? *windows : Imported{};
}

Imported imageToColumns(const Call& call, GraphBuilder& graph) {
    if (!isPickable(call, graph)) return gatherByPosition(call, graph);
    const Shape result = call.expected().at(0).shape;
    const Pair kernel = pairOf(call.integers("kernel_size"));
    const Pair dilation = pairOf(call.integers("dilation"));
    const Pair stride = pairOf(call.integers("stride"));
    const Pair padding = pairOf(call.integers("padding"));
    const Shape image = graph.shape(call.self());
    const Shape sides{0, padding[0], padding[1]};
    const Shape planes{elementCount({image.begin(), image.end() - 2}), image.end()[-2],
                       image.back()};
    std::optional<Value> value = graph.add(Pad{sides, sides}, {graph.reshape(call.self(), planes)});
    for (std::int64_t side = 0; side < 2; ++side) {
        const std::int64_t extent = (kernel[side] - 1) * dilation[side] + 1;
        const std::int64_t count = (graph.shape(*value)[1 + side] - extent) / stride[side] + 1;
        value =
            windowsOf(graph, *value, 1 + side, count, kernel[side], {stride[side], dilation[side]});
        if (!value) return gatherByPosition(call, graph);
    }
    return graph.reshape(graph.permute(*value, {0, 3, 4, 1, 2}), result);
}

}  // namespace

std::vector<RuleEntry> pickingRules() {
    return {
        {"index_select", indexSelect},
        {"index", index},
        {"flip", flip},
        {"reflection_pad1d reflection_pad2d reflection_pad3d replication_pad1d replication_pad2d "
         "replication_pad3d",
         padFromEdges},
        {"unfold", unfold},
        {"im2col", imageToColumns},
    };
}

}  // namespace lowerdeck::importing
