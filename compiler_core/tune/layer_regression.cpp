#include "compiler_core/tune/layer_regression.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cholesky_solve.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/linalg_cholesky.h>
#include <ATen/ops/stack.h>
#include <algorithm>

#include "compiler_core/execute/parallel.h"
#include "compiler_core/execute/torch_values.h"

namespace lowerdeck {
namespace {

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

Result<void> inPieces(std::int64_t size, std::int64_t piece, const Progress& progress,
                      const std::function<void(std::int64_t first, std::int64_t count)>& work) {
    const auto one = [&](std::size_t index) -> Result<void> {
        const std::int64_t first = static_cast<std::int64_t>(index) * piece;
        work(first, std::min(piece, size - first));
        return {};
    };
    return forEachWithTorch((size + piece - 1) / piece, one, progress);
}

at::Tensor rowsInOrder(const at::Tensor& matrix, const at::Tensor& order) {
    return matrix.gather(1, order.unsqueeze(2).expand_as(matrix));
}

Result<LayerRegression> LayerRegression::create(const Tensor& weights, const Tensor& bias,
                                                LayerInputs& inputs, const Progress& progress) {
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

    LayerRegression layer;
    layer.inputs_ = &inputs;
    layer.original_ = original;
    layer.bias_ = toTorch(bias);
    layer.meanRow_ = rows.mean(1, true);
    layer.meanMissing_ = missing.mean(1, true);
    if (!layer.meanMissing_.isfinite().all().item<bool>())
        return fail("it reads values that are not finite");
    layer.rows_ = rows.sub_(layer.meanRow_);
    layer.missing_ = missing.sub_(layer.meanMissing_);

    const Curvature curvature = LD_TRY(curvatureOf(rows, progress));
    layer.order = curvature.order;
    layer.factor = curvature.factor;
    layer.wanted = rowsInOrder(original, curvature.order) +
                   LD_TRY(regress(rows, missing, curvature, progress));
    return layer;
}

Result<Tensor> LayerRegression::biasFor(const at::Tensor& solved, const Progress& progress) const {
    const at::Tensor shift = meanRow_.bmm(original_ - solved);
    if (!inputs_->clamp.bounded()) return fromTorch(bias_ + (shift + meanMissing_).flatten());

    const at::Tensor mean = meanRow_.bmm(original_) + bias_.view(shift.sizes());
    const Results results = [&](std::int64_t first, std::int64_t count) {
        const auto part = [&](const at::Tensor& all) { return all.narrow(1, first, count); };
        const at::Tensor exactResult = part(rows_).bmm(original_).add_(mean + meanMissing_);
        const at::Tensor result = part(rows_).bmm(solved).add_(mean);
        if (!inputs_->addends.exact.empty()) {
            exactResult.add_(part(byGroup(inputs_->addends.exact, inputs_->shape)));
            result.add_(part(byGroup(inputs_->addends.quantized, inputs_->shape)));
        }
        return std::array{exactResult.add_(part(missing_)), result};
    };
    return fromTorch(
        bias_ +
        (shift + LD_TRY(shiftBehind(inputs_->clamp, rowCount(), results, progress))).flatten());
}

}  // namespace lowerdeck
