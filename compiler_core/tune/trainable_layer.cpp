#include "compiler_core/tune/trainable_layer.h"

#include <algorithm>
#include <cmath>
#include "compiler_core/tune/sparsity.h"

namespace lowerdeck {
namespace {

/// Learning rates are in int8 steps, whatever the type.
float stepsPerInt8Step(DType dtype) {
    return dtype == DType::Int16 ? 256 : 1;
}

}  // namespace

TrainableLayer::TrainableLayer(const TuningContext& context, LayerPair pair,
                               const TunedLayer* tuned)
    : format_(context.formats.at(pair.reference)) {
    const Node& planned = context.plan.graph[pair.planned];
    const TensorType& type = context.plan.graph[planned.weights()].type;
    shape_ = type.shape;
    scales_ = type.quantization->scales;
    biasStep_ = planned.type.quantization
                    ? planned.type.quantization->scale() * stepsPerInt8Step(planned.type.dtype)
                    : std::ranges::max(scales_);

    const Graph& reference = context.reference;
    const Node& layer = reference[pair.reference];
    const Tensor weights =
        tuned != nullptr ? weightsOf(*tuned) : *reference.constant(layer.weights());
    const Tensor bias = tuned != nullptr ? tuned->bias : *reference.constant(layer.bias());
    const std::size_t run = weights.size() / scales_.size();
    for (const float weight : weights.elements<float>())
        values_.push_back(weight / scales_[values_.size() / run]);
    for (const float value : bias.elements<float>()) values_.push_back(value);
    if (const Tensor& own = *reference.constant(layer.weights()); isTwoOfFour(own))
        staysZero_ =
            transformed<bool>(own.elements<float>(), [](float weight) { return weight == 0; });
    means_.resize(values_.size());
    squares_.resize(values_.size());
}

TunedLayer TrainableLayer::rounded() const {
    const std::int64_t channels = shape_[0];
    const auto bias = values_.end() - channels;
    const Tensor quantized = Tensor::of(shape_, std::vector(values_.begin(), bias));
    return {format_.bits, quantizeValues(quantized, format_.storedType(), {{1}}),
            Tensor::of({std::ssize(scales_)}, scales_),
            Tensor::of({channels}, std::vector(bias, values_.end())), format_.groupSize};
}

void TrainableLayer::update(std::span<const float> weights, std::span<const float> bias,
                            double rate, std::int64_t step) {
    constexpr float meanDecay = 0.9F;
    constexpr float squareDecay = 0.99F;
    const auto corrected = static_cast<float>(rate * std::sqrt(1 - std::pow(squareDecay, step)) /
                                              (1 - std::pow(meanDecay, step)));
    const auto move = [&](std::size_t i, float gradient) {
        means_[i] = meanDecay * means_[i] + (1 - meanDecay) * gradient;
        squares_[i] = squareDecay * squares_[i] + (1 - squareDecay) * gradient * gradient;
        return corrected * means_[i] / (std::sqrt(squares_[i]) + 1e-12F);
    };
    const float lowest = static_cast<float>(format_.quantMin()) - 0.49F;
    const float highest = static_cast<float>(format_.quantMax()) + 0.49F;
    const float stepSize = stepsPerInt8Step(format_.storedType());
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (!staysZero_.empty() && staysZero_[i]) continue;
        values_[i] = std::clamp(values_[i] - stepSize * move(i, weights[i]), lowest, highest);
    }
    for (std::size_t i = 0; i < bias.size(); ++i)
        values_[weights.size() + i] -= biasStep_ * move(weights.size() + i, bias[i]);
}

Tensor TrainableLayer::state() const {
    std::vector<float> all;
    for (const auto* part : {&values_, &means_, &squares_}) appendRange(all, *part);
    return Tensor::of({3, std::ssize(values_)}, std::move(all));
}

Result<void> TrainableLayer::restore(const Tensor& state) {
    if (state.shape() != Shape{3, std::ssize(values_)})
        return fail("the optimizer's state does not fit its layer");
    std::span<const float> rest = state.elements<float>();
    for (auto* part : {&values_, &means_, &squares_}) {
        std::ranges::copy(rest.first(part->size()), part->begin());
        rest = rest.subspan(part->size());
    }
    return {};
}

}  // namespace lowerdeck
