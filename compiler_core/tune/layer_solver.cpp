#include "compiler_core/tune/layer_solver.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/where.h>
#include <algorithm>
#include <cmath>

#include "compiler_core/execute/torch_values.h"
#include "compiler_core/tune/layer_regression.h"

namespace lowerdeck {
namespace {

/// The levels that weights may take. Its tensors have the shape of the weights.
struct Grid {
    at::Tensor limits;  // the highest level
    at::Tensor steps;   // the scale, as a share of the largest one of that output
    WeightFormat format;

    [[nodiscard]] float nearest(float level, float limit) const {
        const float lowest = limit > 0 ? static_cast<float>(format.quantMin()) : -limit;
        return std::clamp(std::nearbyint(level), lowest, limit);
    }
};

/// Rounds the inputs from `first` to `end`, last first. `feedback` holds the correction to each for
/// the errors of later ones, and `errors` receives their own.
void roundBlock(const at::Tensor& factor, std::int64_t first, std::int64_t end, const Grid& grid,
                const at::Tensor& quantized, const at::Tensor& feedback, const at::Tensor& errors) {
    const auto lower = factor.accessor<float, 3>();
    const std::int64_t outputs = quantized.size(2);
    for (std::int64_t group = 0; group < quantized.size(0); ++group) {
        const auto rowOf = [&](const at::Tensor& matrix, std::int64_t input) {
            return matrix.data_ptr<float>() + (group * quantized.size(1) + input) * outputs;
        };
        float* const correction = rowOf(feedback, 0);
        for (std::int64_t input = end; input-- > first;) {
            float* const value = rowOf(quantized, input);
            float* const error = rowOf(errors, input);
            const float* const limit = rowOf(grid.limits, input);
            const float* const step = rowOf(grid.steps, input);
            const float own = lower[group][input][input];
            for (std::int64_t out = 0; out < outputs; ++out) {
                const float wanted =
                    value[out] + correction[input * outputs + out] / (own * step[out]);
                const float rounded = grid.nearest(wanted, limit[out]);
                error[out] = (value[out] - rounded) * step[out];
                value[out] = rounded;
            }
            for (std::int64_t other = first; other <= input; ++other) {
                const float share = lower[group][input][other];
                for (std::int64_t out = 0; out < outputs; ++out)
                    correction[other * outputs + out] += share * error[out];
            }
        }
    }
}

struct Rounded {
    at::Tensor quantized;
    at::Tensor scales;  // for each output, or for each weight
    at::Tensor loss;    // [groups, 1, outputs]
};

/// Babai's nearest plane, which is what GPTQ computes, but with no inverse.
/// `limits` has the largest magnitude of each weight.
Result<Rounded> roundOn(const LayerRegression& layer, const at::Tensor& scales,
                        const at::Tensor& limits, WeightFormat format, const Progress& progress) {
    const at::Tensor& weights = layer.wanted;
    const at::Tensor& factor = layer.factor;
    const at::Tensor largest = scales.amax(1, true);
    const at::Tensor steps = (scales / largest).expand_as(weights);
    Rounded result{(weights / scales).contiguous(), scales, largest.clone()};
    LD_TRY(inPieces(weights.size(2), 256, progress, [&](std::int64_t out, std::int64_t count) {
        constexpr std::int64_t block = 32;
        const at::Tensor quantized = result.quantized.narrow(2, out, count).contiguous();
        const Grid grid{limits.narrow(2, out, count).contiguous(),
                        steps.narrow(2, out, count).contiguous(), format};
        const at::Tensor feedback = quantized.new_zeros(quantized.sizes());
        const at::Tensor errors = quantized.new_zeros(quantized.sizes());
        for (std::int64_t end = weights.size(1); end > 0; end -= block) {
            const std::int64_t first = std::max<std::int64_t>(end - block, 0);
            roundBlock(factor, first, end, grid, quantized, feedback, errors);
            if (first == 0) break;
            feedback.narrow(1, 0, first)
                .baddbmm_(factor.narrow(1, first, end - first).narrow(2, 0, first).mT(),
                          errors.narrow(1, first, end - first));
        }
        result.quantized.narrow(2, out, count).copy_(quantized);
        result.loss.narrow(2, out, count)
            .copy_((feedback * largest.narrow(2, out, count)).square().sum(1, true));
    }));
    return result;
}

/// With few bits it pays to cut off the largest weights, so several scales are tried.
Result<Rounded> roundBest(const LayerRegression& layer, const at::Tensor& full,
                          const at::Tensor& limits, WeightFormat format, const Progress& progress) {
    Rounded best = LD_TRY(roundOn(layer, full, limits, format, progress));
    if (format.bits >= 8) return best;
    for (const double share : {0.9, 0.8, 0.7, 0.6, 0.5}) {
        at::Tensor scales = full * share;
        if (format.groupSize > 0) {
            if (share < 0.8) break;  // a group is too small to have outliers
            scales = scales.to(at::kBFloat16).to(at::kFloat);
        }
        const Rounded other = LD_TRY(roundOn(layer, scales, limits, format, progress));
        const at::Tensor better =
            format.perChannel ? other.loss < best.loss : other.loss.sum() < best.loss.sum();
        best = {at::where(better, other.quantized, best.quantized),
                at::where(better, other.scales, best.scales),
                at::where(better, other.loss, best.loss)};
    }
    return best;
}

/// An error of each step's size, in what later inputs cannot make up for, gives the allowed
/// variance.
at::Tensor coarseScales(const LayerRegression& layer, std::span<const float> allowances,
                        const at::Tensor& finest) {
    const at::Tensor uncompensated =
        layer.factor.diagonal(0, 1, 2).square().sum(1).view({-1, 1, 1}) / layer.rowCount();
    const at::Tensor allowed =
        toTorch(
            Tensor::of({std::ssize(allowances)}, std::vector(allowances.begin(), allowances.end())))
            .view(finest.sizes());
    const at::Tensor largest = layer.wanted.abs().amax(1, true);
    return (12 * allowed / uncompensated).sqrt().minimum(largest).maximum(finest);
}

/// For each weight, the scale of its group.
at::Tensor scalesByGroup(const LayerRegression& layer, std::int64_t groupSize) {
    const at::Tensor rows = layer.inOwnOrder(layer.wanted).mT();
    const at::Tensor scales =
        toTorch(groupScales(fromTorch(rows), groupSize)).view({1, rows.size(1), -1});
    return rowsInOrder(scales.repeat_interleave(groupSize, 2).mT(), layer.order);
}

/// As int8 weights, of which each is a level times its block's multiple of `scales`.
Result<Rounded> roundInBlocks(const LayerRegression& layer, const at::Tensor& scales,
                              const at::Tensor& limits, std::int64_t size,
                              const Progress& progress) {
    const Tensor rows = fromTorch(layer.inOwnOrder(layer.wanted / scales).mT());
    std::vector<std::uint8_t> best = blocks::bestMultiples(rows.elements<float>(), size);
    const Shape shape{1, scales.size(2), std::ssize(best) / scales.size(2)};
    const at::Tensor multiples = rowsInOrder(
        toTorch(Tensor::of(shape, std::move(best))).to(at::kFloat).repeat_interleave(size, 2).mT(),
        layer.order);
    const Rounded levels = LD_TRY(roundOn(
        layer, scales * multiples, limits.clamp_max(blocks::largestLevel), {.bits = 4}, progress));
    return Rounded{levels.quantized * multiples, scales, levels.loss};
}

}  // namespace

Result<TunedLayer> solveLayer(const Tensor& weights, const Tensor& bias, WeightFormat format,
                              LayerInputs inputs, const Progress& progress,
                              const Coarseness& coarseness) try {
    const LayerRegression layer = LD_TRY(LayerRegression::create(weights, bias, inputs, progress));
    const auto quantMax = static_cast<float>(format.quantMax());
    const at::Tensor limits = layer.wanted.new_full(layer.wanted.sizes(), quantMax);
    if (coarseness.keepsZeros)
        limits.mul_(
            rowsInOrder(toTorch(weights).reshape({inputs.shape[1], -1, inputs.shape[2]}).mT() != 0,
                        layer.order));
    at::Tensor finest = layer.wanted.abs().amax(1, true).div(quantMax).clamp_min(1e-12);
    if (!format.perChannel) finest = finest.max().expand_as(finest).contiguous();
    const bool inGroups = format.groupSize > 0;
    if (inGroups) finest = scalesByGroup(layer, format.groupSize);

    const bool isCoarse = format.perChannel && !inGroups && !coarseness.allowances.empty();
    const auto round = [&] {
        if (format.blockSize > 0)
            return roundInBlocks(layer, finest, limits, format.blockSize, progress);
        return isCoarse ? roundOn(layer, coarseScales(layer, coarseness.allowances, finest), limits,
                                  format, progress)
                        : roundBest(layer, finest, limits, format, progress);
    };
    const Rounded rounded = LD_TRY(round());
    const at::Tensor quantized = layer.inOwnOrder(rounded.quantized);
    const at::Tensor scales = inGroups ? layer.inOwnOrder(rounded.scales) : rounded.scales;
    const at::Tensor distinct =
        inGroups ? scales.slice(1, 0, scales.size(1), format.groupSize).mT() : scales;
    return TunedLayer{format.bits,
                      fromTorch(quantized.mT().reshape(weights.shape())).cast(format.storedType()),
                      fromTorch(distinct.flatten()),
                      LD_TRY(layer.biasFor(quantized * scales, progress)), format.groupSize};
} catch (const std::exception& exception) {
    return torchError(exception);
}

}  // namespace lowerdeck
