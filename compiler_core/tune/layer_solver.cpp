#include "compiler_core/tune/layer_solver.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/cholesky_solve.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/linalg_cholesky.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/where.h>

#include <algorithm>
#include <cmath>

#include "compiler_core/execute/parallel.h"
#include "compiler_core/execute/torch_values.h"

// Tensors have the layer's groups along dimension 0. Weights are [groups, width, outputs].

namespace lowerdeck {
namespace {

/// Splits a dimension among threads in pieces of a fixed size, so the sums are always the same.
Result<void> inPieces(std::int64_t size, std::int64_t piece, const Progress& progress,
                      const std::function<void(std::int64_t first, std::int64_t count)>& work) {
    const auto one = [&](std::size_t index) -> Result<void> {
        const std::int64_t first = static_cast<std::int64_t>(index) * piece;
        work(first, std::min(piece, size - first));
        return {};
    };
    return forEachWithTorch((size + piece - 1) / piece, one, progress);
}

/// Of centred rows, [groups, rows, width].
Result<at::Tensor> gramMatrix(const at::Tensor& rows, const Progress& progress) {
    const std::int64_t width = rows.size(2);
    const at::Tensor upper = rows.new_zeros({rows.size(0), width, width});
    LD_TRY(inPieces(width, 256, progress, [&](std::int64_t first, std::int64_t count) {
        upper.narrow(1, first, count)
            .narrow(2, first, width - first)
            .copy_(rows.narrow(2, first, count).mT().bmm(rows.narrow(2, first, width - first)));
    }));
    return upper.triu_().add_(upper.triu(1).mT());
}

at::Tensor rowsInOrder(const at::Tensor& matrix, const at::Tensor& order) {
    return matrix.gather(1, order.unsqueeze(2).expand_as(matrix));
}

/// The quadratic form that turns a change of the weights into an error of the result.
struct Curvature {
    at::Tensor order;   // of the inputs, the one with the least variance first
    at::Tensor factor;  // the lower Cholesky factor, in that order
};

Result<Curvature> curvatureOf(const at::Tensor& rows, const Progress& progress) {
    at::Tensor gram = LD_TRY(gramMatrix(rows, progress));
    const at::Tensor order = gram.diagonal(0, 1, 2).argsort(true, 1, false);
    gram = rowsInOrder(gram, order);
    gram = gram.gather(2, order.unsqueeze(1).expand_as(gram));
    // Few rows leave directions unseen, into which errors must not be pushed.
    const double damping =
        0.01 + 0.25 * static_cast<double>(rows.size(2)) / static_cast<double>(rows.size(1));
    const at::Tensor diagonal = gram.diagonal(0, 1, 2);
    diagonal.add_(diagonal.mean(1, true).mul(damping).clamp_min(1e-12));
    return Curvature{order, at::linalg_cholesky(gram)};
}

/// The change of the weights, in the curvature's order, that best explains `missing`. Whatever one
/// half of the rows says and the other does not is noise, and shrinks it.
Result<at::Tensor> regress(const at::Tensor& rows, const at::Tensor& missing,
                           const Curvature& curvature, const Progress& progress) {
    const std::int64_t half = rows.size(1) / 2;
    std::array<at::Tensor, 2> moments;
    std::array<at::Tensor, 2> changes;
    LD_TRY(inPieces(2, 1, progress, [&](std::int64_t side, std::int64_t /*count*/) {
        const at::Tensor moment =
            rows.narrow(1, side * half, half).mT().bmm(missing.narrow(1, side * half, half));
        moments.at(side) = rowsInOrder(moment, curvature.order);
        changes.at(side) = at::cholesky_solve(moments.at(side), curvature.factor);
    }));
    const at::Tensor change = changes[0] + changes[1];
    const auto agreed = (changes[0] * moments[1]).sum().item<double>();
    const auto explained = (change * (moments[0] + moments[1])).sum().item<double>();
    return change * (explained > 0 ? std::clamp(4 * agreed / explained, 0.0, 1.0) : 0.0);
}

/// Rounds the inputs from `first` to `end`, last first. `feedback` holds the correction to each for
/// the errors of later ones, and `errors` receives their own.
void roundBlock(const at::Tensor& factor, std::int64_t first, std::int64_t end, float quantMax,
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
            const float own = lower[group][input][input];
            for (std::int64_t out = 0; out < outputs; ++out) {
                const float wanted = value[out] + correction[input * outputs + out] / own;
                const float rounded = std::clamp(std::nearbyint(wanted), -quantMax, quantMax);
                error[out] = value[out] - rounded;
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
    at::Tensor scales;  // [groups, 1, outputs], as is `loss`
    at::Tensor loss;
};

/// Babai's nearest plane, which is what GPTQ computes, but with no inverse.
Result<Rounded> roundOn(const at::Tensor& weights, const at::Tensor& scales,
                        const at::Tensor& factor, float quantMax, const Progress& progress) {
    Rounded result{(weights / scales).contiguous(), scales, scales.clone()};
    LD_TRY(inPieces(weights.size(2), 256, progress, [&](std::int64_t out, std::int64_t count) {
        constexpr std::int64_t block = 32;
        const at::Tensor quantized = result.quantized.narrow(2, out, count).contiguous();
        const at::Tensor feedback = quantized.new_zeros(quantized.sizes());
        const at::Tensor errors = quantized.new_zeros(quantized.sizes());
        for (std::int64_t end = weights.size(1); end > 0; end -= block) {
            const std::int64_t first = std::max<std::int64_t>(end - block, 0);
            roundBlock(factor, first, end, quantMax, quantized, feedback, errors);
            if (first == 0) break;
            feedback.narrow(1, 0, first)
                .baddbmm_(factor.narrow(1, first, end - first).narrow(2, 0, first).mT(),
                          errors.narrow(1, first, end - first));
        }
        result.quantized.narrow(2, out, count).copy_(quantized);
        result.loss.narrow(2, out, count)
            .copy_((feedback * scales.narrow(2, out, count)).square().sum(1, true));
    }));
    return result;
}

/// With few bits it pays to cut off the largest weights, so several scales are tried.
Result<Rounded> roundBest(const at::Tensor& weights, const at::Tensor& factor, WeightFormat format,
                          const Progress& progress) {
    const auto quantMax = static_cast<float>(format.quantMax());
    at::Tensor full = weights.abs().amax(1, true).div(quantMax).clamp_min(1e-12);
    if (!format.perChannel) full = full.max().expand_as(full).contiguous();
    Rounded best = LD_TRY(roundOn(weights, full, factor, quantMax, progress));
    if (format.bits >= 8) return best;
    for (const double share : {0.9, 0.8, 0.7, 0.6, 0.5}) {
        const Rounded other = LD_TRY(roundOn(weights, full * share, factor, quantMax, progress));
        const at::Tensor better =
            format.perChannel ? other.loss < best.loss : other.loss.sum() < best.loss.sum();
        best = {at::where(better, other.quantized, best.quantized),
                at::where(better, other.scales, best.scales),
                at::where(better, other.loss, best.loss)};
    }
    return best;
}

/// From [rows, groups * size] to [groups, rows, size].
at::Tensor byGroup(std::vector<float>& values, const Shape& shape) {
    const std::int64_t size = std::ssize(values) / (shape[0] * shape[1]);
    return at::from_blob(values.data(), {shape[0], shape[1], size}).transpose(0, 1);
}

/// A layer's results in both models, for `count` rows from `first`.
using Results = std::function<std::array<at::Tensor, 2>(std::int64_t first, std::int64_t count)>;

/// What to add to the second results so that both have the same mean behind the clamp: one step of
/// Newton's method. The mean in front of it will not do. Where a ReLU passes few values, that is
/// the error of those that it drops, and moving the others by it grows from layer to layer.
Result<at::Tensor> shiftBehind(Interval clamp, std::int64_t rows, const Results& results,
                               const Progress& progress) {
    constexpr std::int64_t piece = 1024;
    std::vector<at::Tensor> sums((rows + piece - 1) / piece);
    LD_TRY(inPieces(rows, piece, progress, [&](std::int64_t first, std::int64_t count) {
        const auto [wanted, got] = results(first, count);
        const at::Tensor passed = wanted.clamp(clamp.low, clamp.high);
        const at::Tensor gotPassed = got.clamp(clamp.low, clamp.high);
        const at::Tensor passing =
            (passed == wanted).sum(1, true) + (gotPassed == got).sum(1, true);
        sums[first / piece] = at::stack({(passed - gotPassed).sum(1, true), passing / 2});
    }));
    constexpr double priorRows = 16;  // rows; a channel that passes fewer is hardly moved
    const at::Tensor total = at::stack(sums).sum(0);
    return total[0] / (total[1] + priorRows);
}

}  // namespace

Result<TunedLayer> solveLayer(const Tensor& weights, const Tensor& bias, WeightFormat format,
                              LayerInputs inputs, const Progress& progress) try {
    const at::Tensor original =
        toTorch(weights).reshape({inputs.shape[1], -1, inputs.shape[2]}).mT();
    const at::Tensor rows = byGroup(inputs.read.quantized, inputs.shape);
    const at::Tensor exact = byGroup(inputs.read.exact, inputs.shape);
    const at::Tensor missing = rows.new_empty({rows.size(0), rows.size(1), original.size(2)});
    LD_TRY(inPieces(rows.size(1), 2048, progress, [&](std::int64_t first, std::int64_t count) {
        const at::Tensor lost = exact.narrow(1, first, count) - rows.narrow(1, first, count);
        missing.narrow(1, first, count).copy_(lost.bmm(original));
    }));
    inputs.read.exact = std::vector<float>();
    const at::Tensor meanRow = rows.mean(1, true);
    const at::Tensor meanMissing = missing.mean(1, true);
    if (!meanMissing.isfinite().all().item<bool>())
        return fail("it reads values that are not finite");
    rows.sub_(meanRow);
    missing.sub_(meanMissing);

    const Curvature curvature = LD_TRY(curvatureOf(rows, progress));
    const at::Tensor change = LD_TRY(regress(rows, missing, curvature, progress));
    const at::Tensor wanted = rowsInOrder(original, curvature.order) + change;
    const Rounded rounded = LD_TRY(roundBest(wanted, curvature.factor, format, progress));
    const at::Tensor quantized =
        rowsInOrder(rounded.quantized, curvature.order.argsort(true, 1, false));
    const at::Tensor solved = quantized * rounded.scales;
    at::Tensor shift = meanRow.bmm(original - solved);
    if (inputs.clamp.bounded()) {
        const at::Tensor mean = meanRow.bmm(original) + toTorch(bias).view(shift.sizes());
        const Results results = [&](std::int64_t first, std::int64_t count) {
            const auto part = [&](const at::Tensor& all) { return all.narrow(1, first, count); };
            const at::Tensor exactResult = part(rows).bmm(original).add_(mean + meanMissing);
            const at::Tensor result = part(rows).bmm(solved).add_(mean);
            if (!inputs.addends.exact.empty()) {
                exactResult.add_(part(byGroup(inputs.addends.exact, inputs.shape)));
                result.add_(part(byGroup(inputs.addends.quantized, inputs.shape)));
            }
            return std::array{exactResult.add_(part(missing)), result};
        };
        shift += LD_TRY(shiftBehind(inputs.clamp, rows.size(1), results, progress));
    } else {
        shift += meanMissing;
    }
    return TunedLayer{
        format.bits, fromTorch(quantized.mT().reshape(weights.shape())).cast(format.storedType()),
        fromTorch(rounded.scales.flatten()), fromTorch(toTorch(bias) + shift.flatten())};
} catch (const std::exception& exception) {
    return torchError(exception);
}

}  // namespace lowerdeck
