#include "compiler_core/compress/sensitivity.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/stack.h>
#include <random>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/execute/gradients.h"
#include "compiler_core/execute/parallel.h"
#include "compiler_core/execute/torch_values.h"
#include "compiler_core/tune/layer_regression.h"
#include "compiler_core/tune/layer_walk.h"

namespace lowerdeck {
namespace {

/// A layer's inputs, before the gains are known.
struct Moments {
    LayerSensitivity known;
    at::Tensor meanRow;          // [groups, 1, width]
    at::Tensor outputVariances;  // [groups, outputs]
};

/// A few rows seem to span few directions. So it leans on `apart`, which it would be if the inputs
/// were independent, as far as the rows are few beside the directions.
Tensor covarianceOf(const at::Tensor& rows, const at::Tensor& apart, std::int64_t directions) {
    const double doubt =
        static_cast<double>(directions) / static_cast<double>(directions + rows.size(0));
    return fromTorch((rows.mT().mm(rows) / rows.size(0)).lerp(apart, doubt));
}

Moments momentsOf(const Tensor& weights, LayerInputs& inputs) {
    constexpr std::int64_t maxRows = 4096;
    const std::int64_t groups = inputs.shape[1];
    const std::int64_t width = inputs.shape[2];
    const std::int64_t stride = (inputs.shape[0] + maxRows - 1) / maxRows;
    const at::Tensor all = at::from_blob(inputs.read.exact.data(), inputs.shape)
                               .slice(0, 0, inputs.shape[0], stride)
                               .transpose(0, 1);
    Moments moments{.meanRow = all.mean(1, true)};
    const at::Tensor rows = all - moments.meanRow;
    const at::Tensor results = rows.bmm(toTorch(weights).reshape({groups, -1, width}).mT());
    moments.outputVariances = results.square().mean(1);
    moments.known.inputVariances = fromTorch(rows.square().mean(1));
    if (groups > 1) return moments;
    const std::int64_t channels = weights.shape()[1];
    const at::Tensor pixels =
        rows[0].reshape({-1, channels, width / channels}).transpose(1, 2).reshape({-1, channels});
    moments.known.inputCovariance = covarianceOf(pixels, pixels.square().mean(0).diag(), channels);
    const at::Tensor spread =
        toTorch(weights).reshape({-1, width}) * rows[0].square().mean(0).sqrt();
    moments.known.outputCovariance =
        covarianceOf(results[0], spread.mm(spread.mT()), std::min(width, spread.size(0)));
    return moments;
}

/// Random signs, scaled so that an error's product with them has its relative noise as its
/// variance.
Tensors probeFor(std::span<const Tensor> outputs, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    Tensors probe(outputs.size());
    for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
        if (outputs[slot].dtype() != DType::Float32) continue;
        // An offset that all scores share is no signal.
        const at::Tensor values = toTorch(outputs[slot]).nan_to_num(0, 0, 0);
        const bool isCentred = values.numel() > 1;
        const auto energy =
            (isCentred ? values - values.mean() : values).square().sum().item<float>();
        const float size =
            energy > 0 ? 1 / std::sqrt(energy * static_cast<float>(outputs.size())) : 0;
        std::vector<float> signs(outputs[slot].size());
        for (float& sign : signs) sign = random() % 2 == 0 ? size : -size;
        const at::Tensor drawn = toTorch(Tensor::of(outputs[slot].shape(), std::move(signs)));
        probe[slot] = fromTorch(values.numel() > 2 ? drawn - drawn.mean() : drawn);
    }
    return probe;
}

/// A channel that the samples hardly use may count on others, so none gets far less than its
/// layer's share.
Tensor gainsOf(const Moments& moments, const at::Tensor& squaredGradients) {
    constexpr double leastShare = 0.1;
    const at::Tensor spread = toTorch(moments.known.inputVariances).sum(1, true).clamp_min(1e-20);
    const at::Tensor gains = squaredGradients / spread;
    const at::Tensor variances =
        moments.outputVariances.clamp_min(moments.outputVariances.mean() * 1e-3 + 1e-20);
    return fromTorch(gains.maximum(leastShare * (gains * variances).mean() / variances)
                         .clamp_min(1e-20)
                         .flatten());
}

}  // namespace

Result<Sensitivities> measureSensitivities(const TuningContext& context,
                                           std::span<const Tensors> samples,
                                           const Progress& progress) try {
    constexpr std::size_t maxSamples = 96;
    constexpr std::string_view step = "Weighing the layers";
    samples = samples.first(std::min(samples.size(), maxSamples));
    const Graph& reference = context.reference;
    std::vector<Moments> moments;
    std::vector<Hash> keys;
    ValueIds parameters;
    Tensors values;
    const auto measure = [&](LayerPair pair, LayerInputs inputs) -> Result<LayerValues> {
        const Node& node = reference[pair.reference];
        const Node& planned = context.plan.graph[pair.planned];
        LayerValues own{*reference.constant(node.weights()), *reference.constant(node.bias())};
        moments.push_back(momentsOf(own.weights, inputs));
        keys.push_back(node.key);
        parameters.insert(parameters.end(), {planned.weights(), planned.bias()});
        values.insert(values.end(), {own.weights, own.bias});
        return own;
    };
    LD_TRY(walkLayers(
        {.reference = reference, .layers = context.layers, .samples = samples, .step = step},
        context.plan.graph, measure, progress));

    const Differentiator model = LD_TRY(Differentiator::create(beforeSoftmax(context.plan.graph)));
    std::vector<std::vector<at::Tensor>> squares(keys.size(),
                                                 std::vector<at::Tensor>(samples.size()));
    const auto probe = [&](std::size_t sample) -> Result<void> {
        const Tensors gradients = LD_TRY(model.gradients(
            samples[sample], parameters, values,
            [&](std::span<const Tensor> outputs) { return probeFor(outputs, sample); }));
        for (std::size_t i = 0; i < keys.size(); ++i) {
            // The bias will take up what an error does to the mean.
            const at::Tensor& mean = moments[i].meanRow;
            const at::Tensor ofWeights =
                toTorch(gradients[2 * i]).reshape({mean.size(0), -1, mean.size(2)});
            const at::Tensor ofBias = toTorch(gradients[2 * i + 1]).reshape({mean.size(0), -1, 1});
            squares[i][sample] =
                ofWeights.addcmul(ofBias, mean, -1).square_().sum(2).nan_to_num(0, 0, 0);
        }
        return {};
    };
    LD_TRY(forEachWithTorch(samples.size(), probe, progress, step));

    Sensitivities found;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        moments[i].known.gains = gainsOf(moments[i], at::stack(squares[i]).mean(0));
        found[keys[i]] = std::move(moments[i].known);
    }
    return found;
} catch (const std::exception& exception) {
    return torchError(exception);
}

}  // namespace lowerdeck
