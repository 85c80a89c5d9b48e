#include "app/workbench/experiments/search_space.h"

#include <algorithm>
#include <numeric>

#include "app/workbench/experiments/recipe_edit.h"

namespace lowerdeck {
namespace {

constexpr NodeSettings plainInt8{.precision = schemes::a8w8};

/// For each node, the number of its layer, counted in the graph's order.
std::vector<std::optional<std::size_t>> layerNumbers(const Graph& graph, const Ranking& ranking) {
    std::vector<bool> ranked(graph.size());
    for (const RankedLayer& row : ranking.layers) ranked[row.layer.node] = true;
    std::vector<std::optional<std::size_t>> numbers(graph.size());
    std::map<OriginPtr, std::size_t> known;  // one exported node may have become several
    std::size_t count = 0;
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        if (node.isSource()) continue;
        for (const OriginPtr& origin : node.origins) {
            if (known.contains(origin)) numbers[id] = known[origin];
        }
        if (!numbers[id] && ranked[id] && !node.origins.empty()) numbers[id] = count++;
        if (!numbers[id] && !node.inputs.empty() &&
            (node.origins.empty() || node.type.quantization))
            numbers[id] = numbers[node.inputs[0]];
        if (!numbers[id]) continue;
        for (const OriginPtr& origin : node.origins) known.emplace(origin, *numbers[id]);
    }
    return numbers;
}

}  // namespace

double noiseLeftIn(QuantScheme precision) {
    if (precision.isFloat()) return 0;
    if (precision.weightBits < 8) return 4;
    if (precision.activations == DType::Int8) return 1;
    return precision.weightBits == 8 ? 0.25 : 0.01;
}

SearchPoint SearchMove::from(SearchPoint point) const {
    for (const auto& [layer, settings] : changes) point.layers[layer] = settings;
    if (flipsOrder) {
        point.order =
            point.order == DimOrder::Contiguous ? DimOrder::ChannelsLast : DimOrder::Contiguous;
    }
    return point;
}

SearchSpace::SearchSpace(const Build& build, const Ranking& ranking) : start_(build.recipe) {
    const Target& target = **findTarget(start_.target);
    precisions_ = target.precisions;
    std::erase_if(precisions_, std::not_fn(&QuantScheme::isStatic));
    precisions_.push_back(schemes::fp32);
    for (const QuantScheme precision : precisions_) choices_.push_back({true, precision});
    if (target.hasAccelerator())
        choices_.insert(choices_.end(), {{false, schemes::fp32}, {false, schemes::a8w8}});

    const Graph& graph = build.plan.graph;
    const auto numbers = layerNumbers(graph, ranking);
    std::optional<ValueId> last;
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (graph[id].isSource() || graph[id].origins.empty()) continue;
        const bool joins =
            last && numbers[*last] && numbers[id] &&
            build.plan.placements[*last].backend == build.plan.placements[id].backend;
        if (!joins && !layers_.empty()) layers_.back().closes = true;
        last = id;
        if (!numbers[id]) continue;
        if (*numbers[id] == layers_.size()) layers_.push_back({.opens = !joins});
        Origins& origins = layers_[*numbers[id]].origins;
        origins = merged(std::move(origins), graph[id].origins);
    }
    if (!layers_.empty()) layers_.back().closes = true;
    for (const auto& [layer, cost] : ranking.layers) {
        if (numbers[layer.node]) layers_[*numbers[layer.node]].noise += cost.relativeNoise();
    }
    byNoise_.resize(size());
    std::iota(byNoise_.begin(), byNoise_.end(), 0);
    std::ranges::stable_sort(byNoise_, std::greater(),
                             [&](std::size_t layer) { return layers_[layer].noise; });
}

SearchPoint SearchSpace::uniform(QuantScheme precision) const {
    return {std::vector(size(), NodeSettings{true, precision}), start_.dimOrder};
}

SearchPoint SearchSpace::raised(SearchPoint point, std::size_t count, QuantScheme to) const {
    for (const std::size_t layer : std::span(byNoise_).first(std::min(count, size()))) {
        QuantScheme& precision = point.layers[layer].precision;
        if (noiseLeftIn(to) < noiseLeftIn(precision)) precision = to;
    }
    return point;
}

void SearchSpace::addChanges(std::vector<SearchMove>& moves, const SearchPoint& point,
                             std::size_t first, std::size_t end) const {
    for (const NodeSettings& choice : choices_) {
        if (choice == point.layers[first]) continue;
        SearchMove& move = moves.emplace_back();
        for (std::size_t layer = first; layer < end; ++layer)
            move.changes.emplace_back(layer, choice);
    }
}

/// A cheaper layer may buy the same accuracy as one that the ranking put first.
void SearchSpace::addSwaps(std::vector<SearchMove>& moves, const SearchPoint& point) const {
    constexpr std::size_t maxOnEachSide = 4;
    std::vector<std::size_t> high;
    std::vector<std::size_t> low;
    for (const std::size_t layer : byNoise_)
        (point.layers[layer] == plainInt8 ? low : high).push_back(layer);
    std::ranges::reverse(high);
    high.resize(std::min(high.size(), maxOnEachSide));
    low.resize(std::min(low.size(), maxOnEachSide));
    for (const std::size_t down : high) {
        for (const std::size_t up : low)
            moves.push_back({{{down, plainInt8}, {up, point.layers[down]}}});
    }
}

/// A change in the middle of a stretch of like layers adds two conversions, so only whole stretches
/// and their ends are moved. Any single layer may return to int8.
std::vector<SearchMove> SearchSpace::movesFrom(const SearchPoint& point) const {
    std::vector<SearchMove> moves{{.flipsOrder = true}};
    std::vector<std::size_t> raised(byNoise_.rbegin(), byNoise_.rend());
    std::erase_if(raised, [&](std::size_t layer) { return point.layers[layer] == plainInt8; });
    // One layer of hundreds gains too little to be measured, so those return in a few batches.
    const std::size_t batch = raised.size() <= 64 ? 1 : (raised.size() + 15) / 16;
    for (std::size_t index = 0; index < raised.size(); ++index) {
        if (index % batch == 0) moves.emplace_back();
        moves.back().changes.emplace_back(raised[index], plainInt8);
    }
    for (std::size_t first = 0, end = 1; first < size(); first = end++) {
        while (end < size() && !layers_[end - 1].closes && !layers_[end].opens &&
               point.layers[end] == point.layers[first])
            ++end;
        addChanges(moves, point, first, end);
        if (end - first == 1) continue;
        addChanges(moves, point, first, first + 1);
        addChanges(moves, point, end - 1, end);
    }
    addSwaps(moves, point);
    return moves;
}

Recipe SearchSpace::recipeAt(const SearchPoint& point) const {
    Recipe recipe = start_;
    recipe.dimOrder = point.order;
    if (point.tuned) recipe.tuned = point.tuned;
    recipe.precision = std::ranges::max(precisions_, {}, [&](QuantScheme precision) {
        return std::ranges::count(point.layers, precision, &NodeSettings::precision);
    });
    std::vector<Rule> rules;
    for (std::size_t layer = 0; layer < size(); ++layer) {
        const auto [delegate, precision] = point.layers[layer];
        Rule rule;
        if (!delegate) rule.delegate = false;
        if (precision != recipe.precision) rule.precision = precision;
        if (rule == Rule()) continue;
        for (const OriginPtr& origin : layers_[layer].origins)
            rules.push_back({nodeMatch(*origin), rule.delegate, rule.precision});
    }
    recipe.rules.insert(recipe.rules.begin(), rules.begin(), rules.end());  // so the user's win
    return recipe;
}

double SearchSpace::noiseAt(const SearchPoint& point) const {
    double noise = point.addedNoise;
    for (std::size_t layer = 0; layer < size(); ++layer)
        noise += layers_[layer].noise * noiseLeftIn(point.layers[layer].precision);
    return noise;
}

}  // namespace lowerdeck
