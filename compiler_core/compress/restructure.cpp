#include "compiler_core/compress/restructure.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cholesky_inverse.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/linalg_cholesky.h>
#include <ATen/ops/linalg_eigh.h>
#include <numbers>

#include "compiler_core/execute/torch_values.h"
#include "compiler_core/ir/graph_mapper.h"
#include "compiler_core/tune/layer_regression.h"
#include "compiler_core/tune/layer_walk.h"

namespace lowerdeck {
namespace {

at::Tensor indicesOf(const Shape& channels) {
    return toTorch(Tensor::of({std::ssize(channels)}, channels));
}

/// 1 for the channels that stay.
at::Tensor maskOf(const Shape& kept, std::int64_t channels) {
    std::vector<float> mask(channels);
    for (const std::int64_t channel : kept) mask[channel] = 1;
    return toTorch(Tensor::of({channels}, std::move(mask)));
}

/// [width, outputs]: drops this share of the weights that 2:4 sparsity will, the smallest first.
at::Tensor sparseMask(const at::Tensor& weights, std::int64_t taps, double share) {
    const at::Tensor sizes = weights.abs().view({-1, 4, taps * weights.size(1)});
    // Ties go to the earlier channel.
    const at::Tensor beaten = sizes.new_zeros(sizes.sizes());
    for (std::int64_t other = 0; other < 4; ++other) {
        const at::Tensor rival = sizes.narrow(1, other, 1);
        beaten.narrow(1, 0, other).add_(sizes.narrow(1, 0, other) < rival);
        beaten.narrow(1, other + 1, 3 - other).add_(sizes.narrow(1, other + 1, 3 - other) <= rival);
    }
    at::Tensor dropped = beaten >= 2;
    if (share < 1) {
        const at::Tensor losers = sizes.masked_select(dropped);
        const at::Tensor some = losers.slice(0, 0, losers.size(0), losers.size(0) / 10007 + 1);
        dropped = dropped.logical_and(sizes <= some.quantile(share));
    }
    return dropped.logical_not().view(weights.sizes());
}

/// By the alternating direction method of multipliers, with a mask that closes gradually.
Result<at::Tensor> sparsified(const LayerRegression& layer, std::int64_t taps,
                              const Progress& progress) {
    constexpr int closingRounds = 10;
    constexpr int rounds = 16;
    constexpr double penalty = 0.5;
    const at::Tensor own = layer.order[0].argsort(true, 0, false);
    at::Tensor lower = layer.factor[0].index_select(0, own);
    const at::Tensor norms = lower.square().sum(1, true).sqrt();
    lower = lower / norms;
    const at::Tensor gram = lower.new_empty(lower.sizes());
    LD_TRY(inPieces(gram.size(0), 256, progress, [&](std::int64_t first, std::int64_t count) {
        gram.narrow(0, first, count).copy_(lower.narrow(0, first, count).mm(lower.mT()));
    }));
    gram.diagonal().add_(penalty);
    const at::Tensor inverse = at::cholesky_inverse(at::linalg_cholesky(gram));

    const at::Tensor wanted = (layer.inOwnOrder(layer.wanted)[0] * norms).contiguous();
    const at::Tensor sparse = wanted.clone();
    LD_TRY(inPieces(wanted.size(1), 128, progress, [&](std::int64_t first, std::int64_t count) {
        const at::Tensor goal = wanted.narrow(1, first, count).contiguous();
        at::Tensor dense = goal;
        at::Tensor dual = goal.new_zeros(goal.sizes());
        at::Tensor mask;
        for (int round = 1;; ++round) {
            const at::Tensor moved = dense + dual;
            if (round <= closingRounds)
                mask = sparseMask(moved, taps,
                                  1 - std::pow(1 - static_cast<double>(round) / closingRounds, 2));
            const at::Tensor masked = moved * mask;
            sparse.narrow(1, first, count).copy_(masked);
            if (round == rounds) break;
            dual = moved - masked;
            dense = goal + penalty * inverse.mm(masked - dual - goal);
        }
    }));
    return sparse / norms;
}

/// Its two factors: [width, rank] and [rank, outputs].
std::pair<at::Tensor, at::Tensor> factored(const LayerRegression& layer, std::int64_t rank,
                                           const Tensor& gains) {
    const at::Tensor roots = (toTorch(gains) / toTorch(gains).mean()).sqrt();
    const at::Tensor results = layer.factor[0].mT().mm(layer.wanted[0]) * roots;
    const at::Tensor directions = std::get<1>(at::linalg_eigh(results.mT().mm(results)));
    // The tensor between the two has one scale, so a cosine transform evens its channels out.
    const at::Tensor places = at::arange(rank, at::kFloat) + 0.5;
    const auto size = static_cast<double>(rank);
    const at::Tensor rotation =
        (places.outer(places) * (std::numbers::pi / size)).cos() * std::sqrt(2 / size);
    const at::Tensor basis = directions.narrow(1, directions.size(1) - rank, rank).mm(rotation);
    return {(layer.inOwnOrder(layer.wanted)[0] * roots).mm(basis), basis.mT() / roots};
}

/// Leaves the layer's replacement, and returns its weights in their full size, with zeros for what
/// is pruned.
Result<LayerValues> solveStructure(const LayerValues& own, const LayerStructure& structure,
                                   const Tensor& gains, LayerInputs inputs,
                                   Replacement& replacement, const Progress& progress) try {
    Shape shape = own.weights.shape();
    const std::int64_t taps = inputs.shape[2] / shape[1];
    const at::Tensor read = structure.inputs.empty()
                                ? at::Tensor()
                                : maskOf(structure.inputs, shape[1]).repeat_interleave(taps);
    if (read.defined()) at::from_blob(inputs.read.quantized.data(), inputs.shape).mul_(read);
    const LayerRegression layer =
        LD_TRY(LayerRegression::create(own.weights, own.bias, inputs, progress));
    at::Tensor solved = layer.inOwnOrder(layer.wanted);
    if (read.defined()) solved = solved * read.view({1, -1, 1});
    if (structure.isSparse) solved = LD_TRY(sparsified(layer, taps, progress)).unsqueeze(0);
    at::Tensor stored = solved;
    if (structure.rank > 0) {
        const auto [first, second] = factored(layer, structure.rank, gains);
        solved = first.mm(second).unsqueeze(0);
        stored = first;
        replacement.mixing = fromTorch(second.mT().contiguous());
    }
    LayerValues full{fromTorch(solved.mT().reshape(shape).contiguous()),
                     LD_TRY(layer.biasFor(solved, progress))};

    shape[0] = -1;
    stored = stored.mT().reshape(shape);
    at::Tensor bias = toTorch(full.bias);
    if (!structure.inputs.empty()) stored = stored.index_select(1, indicesOf(structure.inputs));
    if (!structure.outputs.empty()) {
        stored = stored.index_select(0, indicesOf(structure.outputs));
        bias = bias.index_select(0, indicesOf(structure.outputs));
    }
    replacement.weights = fromTorch(stored.contiguous());
    replacement.bias = fromTorch(bias);
    return full;
} catch (const std::exception& exception) {
    return torchError(exception);
}

}  // namespace

Result<Replacements> restructure(const Graph& graph, const Structure& structure,
                                 const Sensitivities& sensitivities,
                                 std::span<const Tensors> samples, const Progress& progress) {
    Replacements replacements;
    if (structure.empty()) return replacements;
    // Each layer gets constants of its own, which the walk can then replace.
    Graph changed;
    GraphMapper mapper(graph, changed);
    std::vector<LayerPair> layers;
    LD_TRY(mapper.run([&](ValueId id) -> Result<ValueId> {
        Node node = mapper.remapped(graph[id]);
        if (id < structure.begin()->first || !node.is<Conv2d, Linear>() ||
            !sensitivities.contains(node.key) ||
            std::ranges::count(graph.nodes, node.key, &Node::key) > 1)
            return changed.append(std::move(node));
        for (const std::size_t input : {operands::weights, operands::bias})
            node.inputs[input] = changed.append(graph[graph[id].inputs[input]]);
        return layers.emplace_back(LayerPair{id, changed.append(std::move(node))}).planned;
    }));
    const auto solve = [&](LayerPair pair, LayerInputs inputs) {
        const Node& node = graph[pair.reference];
        const auto found = structure.find(pair.reference);
        return solveStructure({*graph.constant(node.weights()), *graph.constant(node.bias())},
                              found != structure.end() ? found->second : LayerStructure(),
                              sensitivities.at(node.key).gains, std::move(inputs),
                              replacements[node.key], progress);
    };
    LD_TRY(walkLayers({.reference = graph,
                       .layers = layers,
                       .samples = samples,
                       .step = "Compressing the layers"},
                      std::move(changed), solve, progress));
    return replacements;
}

}  // namespace lowerdeck
