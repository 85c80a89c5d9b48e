#include "compiler_core/quantize/ranges.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

std::size_t binAt(const Histogram& histogram, double value) {
    const double bin = std::floor((value - histogram.binStart(0)) / histogram.binWidth());
    return static_cast<std::size_t>(std::clamp<double>(bin, 0, Histogram::binCount - 1));
}

Interval percentileRange(const Histogram& histogram, double percentile) {
    const std::span<const std::uint64_t> counts = histogram.counts();
    const auto total = static_cast<double>(std::reduce(counts.begin(), counts.end()));
    const auto spare = static_cast<std::uint64_t>(total * (100 - percentile) / 100);
    std::size_t first = 0;
    for (std::uint64_t cut = counts[first]; cut <= spare;) cut += counts[++first];
    std::size_t last = counts.size() - 1;
    for (std::uint64_t cut = counts[last]; cut <= spare;) cut += counts[--last];
    const auto start = [&](std::size_t bin) { return static_cast<float>(histogram.binStart(bin)); };
    return Interval{start(first), start(last + 1)}.clampedTo(histogram.range());
}

/// One end of a range on its way toward zero, and what it has cut off so far.
struct Edge {
    std::span<const std::uint64_t> counts;
    std::ptrdiff_t bin;
    std::ptrdiff_t inward;  // 1 or -1
    double width;
    double reach;  // its distance from zero
    double count = 0;
    double distance = 0;
    double squaredError = 0;

    [[nodiscard]] Edge advanced(int bins) const {
        Edge next = *this;
        for (int i = 0; i < bins && next.reach > width && next.holdsBin(); ++i) {
            const auto passed = static_cast<double>(counts[next.bin]);
            next.squaredError += (2 * next.distance + (next.count + passed / 3) * width) * width;
            next.distance += (next.count + passed / 2) * width;
            next.count += passed;
            next.reach -= width;
            next.bin += inward;
        }
        return next;
    }

    [[nodiscard]] bool holdsBin() const { return bin >= 0 && bin < std::ssize(counts); }
};

/// Clipping error grows as an end moves in and rounding error shrinks. Their sum is convex, so
/// the search walks downhill from the full range.
Interval leastSquaresRange(const Histogram& histogram, Interval full, IntegerFormat format) {
    const std::span<const std::uint64_t> counts = histogram.counts();
    const auto first = static_cast<std::ptrdiff_t>(binAt(histogram, full.low));
    const auto last = static_cast<std::ptrdiff_t>(binAt(histogram, full.high));
    // Zero is always exact, and ReLU leaves a great deal of it.
    auto rounded = static_cast<double>(std::reduce(&counts[first], &counts[last] + 1));
    if (full.low <= 0 && full.high >= 0)
        rounded -= static_cast<double>(counts[binAt(histogram, 0)]);

    const auto [lowest, highest] = integerRange(format.dtype);
    const bool symmetric = format.symmetric || format.dtype == DType::Int16;
    const auto errorOf = [&, steps = static_cast<double>(highest - lowest)](const Edge& low,
                                                                            const Edge& high) {
        const double span =
            symmetric ? 2 * std::max(low.reach, high.reach) : low.reach + high.reach;
        // Clipping errors share a sign, so later layers add them up where rounding errors cancel.
        constexpr double clippingWeight = 4;
        return clippingWeight * (low.squaredError + high.squaredError) +
               rounded * std::pow(span / steps, 2) / 12;
    };
    Edge low{counts, first, 1, histogram.binWidth(), std::max(-full.low, 0.0F)};
    Edge high{counts, last, -1, histogram.binWidth(), std::max(full.high, 0.0F)};
    const double unclipped = errorOf(low, high);
    double error = unclipped;
    for (bool moved = true; moved;) {
        constexpr int stride = 4;
        const Edge lower = low.advanced(stride);
        const Edge higher = high.advanced(stride);
        const std::array<std::pair<const Edge&, const Edge&>, 3> moves{
            {{lower, high}, {low, higher}, {lower, higher}}};
        const auto cost = [&](const auto& move) { return errorOf(move.first, move.second); };
        const auto& best = *std::ranges::min_element(moves, {}, cost);
        moved = cost(best) < error;
        if (!moved) break;
        error = cost(best);
        std::tie(low, high) = std::pair<Edge, Edge>(best);
    }
    // A small gain is no more than the estimate's own error, and pixels that the full range
    // quantizes exactly would lose by it.
    constexpr double maxErrorRatio = 0.9;
    if (error > maxErrorRatio * unclipped) return full;
    return Interval{static_cast<float>(-low.reach), static_cast<float>(high.reach)}.clampedTo(full);
}

}  // namespace

Interval selectRange(const Histogram& histogram, const Recipe& recipe, IntegerFormat format,
                     Interval clampRange) {
    const Interval full = histogram.range().clampedTo(clampRange);
    if (histogram.empty()) return full;
    switch (recipe.ranges) {
        case RangeMethod::MovingAverage: return histogram.averageRange().clampedTo(full);
        case RangeMethod::Percentile:
            return percentileRange(histogram, recipe.percentile).clampedTo(full);
        case RangeMethod::LeastSquares: return leastSquaresRange(histogram, full, format);
        case RangeMethod::MinMax: break;
    }
    return full;
}

std::vector<std::string> tensorNames(const Graph& graph) {
    std::vector<std::string> names(graph.size());
    std::unordered_map<std::string, int> totals;
    std::unordered_set<std::string> fused;
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!graph[id].is<Constant>()) ++totals[names[id] = displayName(graph, graph[id])];
        if (graph[id].is<Function, Normalize>()) fused.insert(names[id]);
    }
    std::unordered_map<std::string, int> seen;
    for (std::string& name : names) {
        if (name.empty()) continue;
        if (const int position = ++seen[name]; position < totals[name])
            name += fmt::format("{}{}", fused.contains(name) ? '#' : ':', position);
    }
    return names;
}

Result<std::vector<std::optional<Interval>>> clipsOf(const Graph& graph, const Recipe& recipe) {
    std::vector<std::optional<Interval>> clips(graph.size());
    if (recipe.clips.empty()) return clips;
    const std::vector<std::string> names = tensorNames(graph);
    std::unordered_map<std::string_view, ValueId> values;
    for (ValueId id = 0; id < graph.size(); ++id) {
        for (const OriginPtr& origin : graph[id].origins) values[origin->name] = id;
    }
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!names[id].empty()) values[names[id]] = id;
    }
    for (const auto& [name, range] : recipe.clips) {
        const auto found = values.find(name);
        if (found == values.end()) {
            if (const auto nearest = nearestWord(name, names))
                return fail("there is no tensor '{}' to clip; the nearest is '{}'", name, *nearest);
            return fail("there is no tensor '{}' to clip", name);
        }
        if (!std::isfinite(range.high - range.low) || range.low >= range.high)
            return fail("'{}' cannot be clipped from {} to {}", name, range.low, range.high);
        clips[found->second] = range;
    }
    return clips;
}

}  // namespace lowerdeck
