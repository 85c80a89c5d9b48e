#include "tests/compiler_core/tune/networks.h"

#include <cmath>

namespace lowerdeck::test {

Network::Network(const Shape& input) {
    model_.graph.inputs = {model_.graph.add(Input{"x"}, {}, {DType::Float32, input})};
}

ValueId Network::layer(Op op, ValueId input, const Shape& weights,
                       const std::vector<float>& gains) {
    const auto gained = [&](const Shape& shape, float deviation) {
        const Tensor drawn = randomTensor(shape, model_.graph.size(), deviation);
        std::vector values(drawn.elements<float>().begin(), drawn.elements<float>().end());
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] *= gains[i / (values.size() / shape[0]) % gains.size()];
        return constant(Tensor::of(shape, std::move(values)));
    };
    const std::int64_t width = elementCount(weights) / weights[0];
    const ValueId matrix = gained(weights, 1 / std::sqrt(static_cast<float>(width)));
    return add(std::move(op), {input, matrix, gained({weights[0]}, 0.1F)});
}

ValueId Network::add(Op op, ValueIds inputs) {
    const auto origin = std::make_shared<const Origin>(
        Origin{fmt::format("n{}", model_.origins.size()), std::string(nameOf(op))});
    model_.origins.push_back(origin);
    return must(model_.graph.infer(std::move(op), std::move(inputs), {origin}));
}

Model Network::finish() const {
    Model model = model_;
    model.graph.outputs = {model.graph.size() - 1};
    return model;
}

Model unevenNetwork() {
    const Conv2d padded{.padding = {1, 1, 1, 1}, .clamp = relu};
    Conv2d depthwise = padded;
    depthwise.groups = 8;
    Network net({1, 3, 8, 8});
    const ValueId uneven = net.layer(padded, 0, {8, 3, 3, 3}, {12, 1, 1, 1});
    const ValueId even = net.layer(depthwise, uneven, {8, 1, 3, 3}, {1.0F / 12, 1, 1, 1});
    const ValueId sum =
        net.add(Binary{Binary::Kind::Add}, {even, net.layer(padded, even, {8, 8, 3, 3})});
    const ValueId wide = net.layer(padded, sum, {16, 8, 3, 3});
    const ValueId mean = net.add(Reduce{Reduce::Kind::Mean, {2, 3}}, {wide});
    net.layer(Linear{}, net.add(Reshape{{1, 16}}, {mean}), {4, 16});
    return net.finish();
}

Samples smoothSamples(const Graph& graph, std::size_t count, unsigned seed) {
    Samples samples = randomSamples(graph, count, seed);
    for (std::vector<Tensor>& sample : samples) {
        std::vector values(sample[0].elements<float>().begin(), sample[0].elements<float>().end());
        for (std::size_t i = 1; i < values.size(); ++i)
            values[i] = 0.97F * values[i - 1] + 0.25F * values[i];
        sample[0] = Tensor::of(sample[0].shape(), std::move(values));
    }
    return samples;
}

double snrOf(const Samples& actual, const Samples& expected) {
    double signal = 0;
    double noise = 0;
    for (std::size_t sample = 0; sample < expected.size(); ++sample) {
        const std::span<const float> wanted = expected[sample][0].elements<float>();
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            signal += std::pow(wanted[i], 2);
            noise += std::pow(wanted[i] - actual[sample][0].elements<float>()[i], 2);
        }
    }
    return 10 * std::log10(signal / noise);
}

Plan tunedPlan(Model model, Recipe recipe, const Tuning& tuning, const Samples& calibration) {
    model.tuning = std::make_shared<const Tuning>(tuning);
    recipe.tuned.emplace();
    recipe.rules.insert(recipe.rules.end(), tuning.addedRules.begin(), tuning.addedRules.end());
    return must(planFor(model, recipe, calibration));
}

}  // namespace lowerdeck::test
