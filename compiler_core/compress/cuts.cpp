#include "compiler_core/compress/cuts.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/linalg_eigvalsh.h>
#include <ATen/ops/linalg_inv.h>
#include <numeric>

#include "compiler_core/compress/prunable.h"
#include "compiler_core/execute/parallel.h"
#include "compiler_core/execute/torch_values.h"

namespace lowerdeck {
namespace {

using Cut = Cuts::Cut;
using Kind = Cuts::Kind;

/// Kernels and NPUs work on blocks of channels, so a size between two blocks saves nothing.
std::int64_t blockOf(std::int64_t channels) {
    if (channels >= 128) return 16;
    return channels >= 16 ? 8 : 2;
}

/// What the cuts are worked out from.
struct CutSource {
    const Graph& graph;
    const Sensitivities& sensitivities;
    const PartCosts& costs;

    /// Null unless it is a layer whose weights are those that were measured.
    [[nodiscard]] const LayerSensitivity* of(ValueId id) const {
        const auto found = sensitivities.find(graph[id].key);
        if (found == sensitivities.end() || !graph[id].is<Conv2d, Linear>()) return nullptr;
        const Shape& shape = graph[graph[id].weights()].type.shape;
        const LayerSensitivity& layer = found->second;
        const bool isSame = layer.gains.shape() == Shape{shape[0]} &&
                            layer.inputVariances.shape() ==
                                Shape{groupCount(graph[id].op), elementCount(shape) / shape[0]};
        return isSame && std::ranges::count(graph.nodes, graph[id].key, &Node::key) == 1 ? &layer
                                                                                         : nullptr;
    }

    /// [outputs, inputs, taps]: the noise from losing each weight, for an input of variance 1.
    [[nodiscard]] at::Tensor saliencies(ValueId id) const {
        const Tensor& weights = *graph.constant(graph[id].weights());
        return toTorch(weights).reshape({weights.shape()[0], weights.shape()[1], -1}).square() *
               toTorch(of(id)->gains).view({-1, 1, 1});
    }
};

/// Drops one channel after another: the one whose readers miss least what the others cannot tell of
/// it.
std::optional<Cut> pruningOf(const CutSource& source, const PrunableGroup& group) {
    const auto isKnown = [&](ValueId id) { return source.of(id) != nullptr; };
    if (group.readers.empty() || !std::ranges::all_of(group.readers, isKnown) ||
        !std::ranges::all_of(group.writers, isKnown))
        return {};
    std::vector<std::pair<at::Tensor, at::Tensor>>
        readers;  // the inverse of a covariance, and each channel's worth
    double cost = 0;
    for (const ValueId id : group.readers) {
        const at::Tensor covariance = toTorch(source.of(id)->inputCovariance).to(at::kDouble);
        covariance.diagonal().add_(covariance.diagonal().mean() * 0.01 + 1e-20);
        readers.emplace_back(at::linalg_inv(covariance),
                             source.saliencies(id).sum({0, 2}).to(at::kDouble));
        cost += source.costs.nodes[id];
    }
    for (const ValueId id : group.members) cost += source.costs.nodes[id];

    Cut cut{Kind::Prune, group.writers, group.readers};
    const at::Tensor gone = readers[0].second.new_zeros({group.channels});
    double noise = 0;
    for (std::int64_t left = group.channels; left-- > 0;) {
        const at::Tensor losses = gone.clone();
        for (const auto& [inverse, worth] : readers)
            losses.add_(worth / inverse.diagonal().clamp_min(1e-30));
        const auto channel = losses.argmin().item<std::int64_t>();
        noise += losses[channel].item<double>();
        gone[channel].fill_(HUGE_VAL);
        for (const auto& [inverse, worth] : readers) {
            const at::Tensor column = inverse[channel].clone();
            inverse.addr_(column, column / column[channel], 1, -1);
        }
        cut.channels.insert(cut.channels.begin(), channel);
        if (left > 0 && left % blockOf(group.channels) == 0)
            cut.depths.push_back({left, noise,
                                  cost * static_cast<double>(group.channels - left) /
                                      static_cast<double>(group.channels)});
    }
    return cut;
}

/// Keeps the directions of the layer's results that count most.
Cut lowRankOf(const CutSource& source, ValueId id) {
    const LayerSensitivity& layer = *source.of(id);
    const at::Tensor roots = toTorch(layer.gains).to(at::kDouble).sqrt();
    const at::Tensor weighted =
        toTorch(layer.outputCovariance).to(at::kDouble) * roots.outer(roots);
    const at::Tensor tails = at::linalg_eigvalsh(weighted).clamp_min(0).cumsum(0);
    const auto outputs = static_cast<double>(roots.size(0));
    const auto width = static_cast<double>(layer.inputVariances.size());
    const double positions =
        static_cast<double>(elementCount(source.graph[id].type.shape)) / outputs;
    Cut cut{Kind::LowRank, {id}};
    for (std::int64_t rank = blockOf(roots.size(0)); rank < roots.size(0);
         rank += blockOf(roots.size(0))) {
        const auto size = static_cast<double>(rank);
        const double saving = source.costs.nodes[id] * (1 - size / outputs - size / width) -
                              source.costs.perElement * positions * (size + outputs);
        if (saving > 0)
            cut.depths.push_back({rank, tails[roots.size(0) - rank - 1].item<double>(), saving});
    }
    return cut;
}

Cut sparsityOf(const CutSource& source, ValueId id) {
    constexpr double uncompensated = 0.35;  // the weights that stay make up for the rest
    const at::Tensor each = source.saliencies(id);
    const at::Tensor losses =
        each * toTorch(source.of(id)->inputVariances).view({1, each.size(1), -1});
    const at::Tensor sorted = std::get<0>(losses.view({each.size(0), -1, 4, each.size(2)}).sort(2));
    return {Kind::Sparse,
            {id},
            {},
            {},
            {{0, uncompensated * sorted.narrow(2, 0, 2).sum().item<double>(),
              source.costs.sparse[id]}}};
}

}  // namespace

Result<Cuts> Cuts::create(const Graph& graph, const Sensitivities& sensitivities,
                          const PartCosts& costs, const Progress& progress) {
    const CutSource source{graph, sensitivities, costs};
    std::vector<std::function<std::optional<Cut>()>> tasks;
    for (const PrunableGroup& group : prunableGroups(graph))
        tasks.emplace_back([&source, group] { return pruningOf(source, group); });
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (source.of(id) == nullptr || groupCount(graph[id].op) > 1) continue;
        if (std::isfinite(costs.perElement))
            tasks.emplace_back([&source, id] { return lowRankOf(source, id); });
        if (costs.sparse[id] > 0 && graph[graph[id].weights()].type.shape[1] % 4 == 0)
            tasks.emplace_back([&source, id] { return sparsityOf(source, id); });
    }
    std::vector<std::optional<Cut>> found(tasks.size());
    const auto work = [&](std::size_t index) -> Result<void> {
        found[index] = tasks[index]();
        return {};
    };
    LD_TRY(forEachWithTorch(tasks.size(), work, progress, "Weighing the channels"));
    Cuts cuts;
    for (std::optional<Cut>& cut : found) {
        if (cut && !cut->depths.empty()) cuts.cuts_.push_back(*std::move(cut));
    }
    return cuts;
}

std::vector<std::pair<const Cut*, Cuts::Depth>> Cuts::at(double price, bool sparse) const {
    const auto profitOf = [&](const Depth& depth) { return depth.saving - price * depth.noise; };
    std::vector<std::pair<const Cut*, Depth>> offers;
    for (const Cut& cut : cuts_) {
        if ((cut.kind == Kind::Sparse) != sparse) continue;
        const Depth best = std::ranges::max(cut.depths, {}, profitOf);
        if (profitOf(best) > 0) offers.emplace_back(&cut, best);
    }
    std::ranges::stable_sort(offers, std::greater(),
                             [&](const auto& offer) { return profitOf(offer.second); });
    std::map<ValueId, Kind> taken;
    std::vector<std::pair<const Cut*, Depth>> chosen;
    for (const auto& offer : offers) {
        const Cut& cut = *offer.first;
        ValueIds layers = cut.writers;
        appendRange(layers, cut.readers);
        if (std::ranges::any_of(
                layers, [&](ValueId id) { return taken.contains(id) && taken[id] != cut.kind; }))
            continue;
        for (const ValueId id : layers) taken[id] = cut.kind;
        chosen.push_back(offer);
    }
    return chosen;
}

Structure Cuts::within(double noise, bool sparse) const {
    double tooCheap = 1e-9;
    double enough = 1e24;
    for (int round = 0; round < 40; ++round) {
        const double price = std::sqrt(tooCheap * enough);
        double total = 0;
        for (const auto& [cut, depth] : at(price, sparse)) total += depth.noise;
        (total <= noise ? enough : tooCheap) = price;
    }
    std::vector<std::pair<const Cut*, Depth>> chosen = at(enough, sparse);
    // A layer is sparse or not, so the price leaves noise unspent that a smaller layer may use.
    for (const auto& [cut, depth] : chosen) noise -= depth.noise;
    auto rest = sparse ? at(0, sparse) : decltype(chosen)();
    std::ranges::stable_sort(
        rest, {}, [](const auto& offer) { return offer.second.noise / offer.second.saving; });
    for (const auto& offer : rest) {
        if (offer.second.noise > noise ||
            isAmong(offer.first, chosen, &std::pair<const Cut*, Depth>::first))
            continue;
        noise -= offer.second.noise;
        chosen.push_back(offer);
    }
    Structure structure;
    for (const auto& [cut, depth] : chosen) {
        if (cut->kind == Kind::Sparse) structure[cut->writers[0]].isSparse = true;
        if (cut->kind == Kind::LowRank) structure[cut->writers[0]].rank = depth.size;
        if (cut->kind != Kind::Prune) continue;
        Shape kept(cut->channels.begin(), cut->channels.begin() + depth.size);
        std::ranges::sort(kept);
        for (const ValueId id : cut->writers) structure[id].outputs = kept;
        for (const ValueId id : cut->readers) structure[id].inputs = kept;
    }
    return structure;
}

}  // namespace lowerdeck
