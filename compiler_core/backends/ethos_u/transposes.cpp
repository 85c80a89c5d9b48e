#include "compiler_core/backends/ethos_u/transposes.h"

#include <algorithm>
#include <map>
#include <set>

#include "compiler_core/backends/ethos_u/fragment.h"

namespace lowerdeck::ethos_u {
namespace {

/// The extents of a swap: [slices, first, second, run] becomes [slices, second, first, run].
constexpr std::size_t swapRank = 4;

/// In cycles, roughly. A command's bytes count too. None if the U55 cannot do it.
std::optional<double> costOfSwap(Shape extents) {
    constexpr double perCommand = 1000;
    constexpr std::int64_t longestRun = 8;  // that it moves in a cycle
    const double cost = perCommand * static_cast<double>(extents[0]) +
                        static_cast<double>(elementCount(extents)) /
                            static_cast<double>(std::min(extents[3], longestRun));
    std::ranges::sort(extents, std::greater());
    const std::int64_t load = extents[3] > 1 ? extents[0] * extents[1] : extents[0];
    return load <= longestAxis ? std::optional(cost) : std::nullopt;
}

struct Way {
    double cost = 0;
    Shape swaps;  // the extents of each, in turn
};

/// Calls `visit` with each order that one swap of neighbouring blocks leads to, and its extents.
template <typename Visitor>
void forEachSwap(const Shape& shape, const Shape& order, Visitor visit) {
    const Shape sizes = permute(shape, order);
    const auto extent = [&](std::int64_t from, std::int64_t to) {
        return elementCount({sizes.begin() + from, sizes.begin() + to});
    };
    const std::int64_t rank = std::ssize(order);
    for (std::int64_t first = 0; first < rank; ++first) {
        for (std::int64_t second = first + 1; second < rank; ++second) {
            for (std::int64_t end = second + 1; end <= rank; ++end) {
                Shape next = order;
                std::rotate(next.begin() + first, next.begin() + second, next.begin() + end);
                visit(next, Shape{extent(0, first), extent(first, second), extent(second, end),
                                  extent(end, rank)});
            }
        }
    }
}

/// Dijkstra's search over the orders of the dimensions. Empty if there is no way.
Shape cheapestSwaps(const Permutation& wanted) {
    const Shape start = TensorType{.shape = wanted.shape}.dimOrder();
    std::map<Shape, Way> best{{start, {}}};
    std::set<std::pair<double, Shape>> open{{0, start}};
    while (!open.empty()) {
        const Shape order = open.extract(open.begin()).value().second;
        const Way way = best.at(order);
        if (order == wanted.order) return way.swaps;
        forEachSwap(wanted.shape, order, [&](const Shape& next, const Shape& extents) {
            const std::optional<double> cost = costOfSwap(extents);
            const auto known = best.find(next);
            if (!cost || (known != best.end() && known->second.cost <= way.cost + *cost)) return;
            if (known != best.end()) open.erase({known->second.cost, next});
            Way& longer = best[next] = {way.cost + *cost, way.swaps};
            appendRange(longer.swaps, extents);
            open.emplace(longer.cost, next);
        });
    }
    return {};
}

}  // namespace

Result<std::vector<Permutation>> transposesOnU55(bool isInt32, const Shape& shape,
                                                 const Shape& order, ConstantCache& constants) {
    const std::int64_t rank = std::ssize(shape);
    if (isInt32) {
        const bool swapsLast =
            rank <= 4 && std::is_sorted(order.begin(), order.end() - 1) && order.back() == rank - 2;
        if (swapsLast &&
            elementCount(shape) <= longestAxis * std::min(shape.back(), shape.end()[-2]))
            return std::vector<Permutation>();
        return fail("in int32 it only swaps the last two of up to 4 short dimensions");
    }
    const Tensor found = constants.derive(hashOf("swaps", shape, order), [&] {
        Shape swaps = cheapestSwaps(simplest(shape, order));
        if (swaps.empty()) swaps = cheapestSwaps({shape, order});  // merging made one too long
        return Tensor::of({std::ssize(swaps)}, swaps);
    });
    const std::span all = found.elements<std::int64_t>();
    if (all.empty()) return fail("every way has a dimension of more than {}", longestAxis);

    std::vector<Permutation> steps;
    for (auto swap = all.begin(); swap != all.end(); swap += swapRank)
        steps.push_back(simplest({swap, swap + swapRank}, {0, 2, 1, 3}));
    // Vela finds a single swap by itself, and then keeps the image's shape for its neighbours.
    const bool isPlain = steps.size() == 1 && all[0] == 1 && rank <= 4 &&
                         (rank < 4 || (shape[0] == 1 && order[0] == 0));
    if (isPlain) steps.clear();
    return steps;
}

}  // namespace lowerdeck::ethos_u
