#include "tests/compiler_core/harness/random_check.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "compiler_core/ir/text.h"
#include "tests/compiler_core/harness/harness.h"
#include "tests/compiler_core/harness/random_graph.h"

namespace lowerdeck::test {
namespace {

unsigned setting(const char* name, unsigned otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoul(text) : otherwise;
}

std::vector<float> column(const Samples& samples, std::size_t output) {
    std::vector<float> values;
    for (const std::vector<Tensor>& sample : samples) {
        const std::span<const float> part = sample.at(output).elements<float>();
        values.insert(values.end(), part.begin(), part.end());
    }
    return values;
}

struct Distance {
    double largest = 0;
    double typical = 0;  // root mean square
};

Distance distance(const std::vector<float>& left, const std::vector<float>& right) {
    Distance found;
    for (std::size_t i = 0; i < right.size(); ++i) {
        const double gap = std::abs(left.at(i) - right[i]);
        found.largest = gap <= found.largest ? found.largest : gap;
        found.typical += gap * gap;
    }
    found.typical = std::sqrt(found.typical / static_cast<double>(right.size()));
    return found;
}

/// How far rounding by one step at every integer tensor can move the outputs: the simulation again,
/// with each scale made slightly larger.
Samples withScaledSteps(Graph graph, const Samples& inputs, float factor) {
    for (Node& node : graph.nodes) {
        if (node.type.quantization && !node.is<Constant>())
            node.type.quantization->scales[0] *= factor;
    }
    return interpret(graph, inputs);
}

/// Returns the most rounding noise that an output has, as a share of its magnitude.
double check(unsigned seed, const RandomCheck& how) {
    const Model model = modelOf(randomGraph(seed));
    Recipe recipe = randomRecipe(model, seed);
    if (how.adjust) how.adjust(recipe, seed);
    const Samples inputs = randomSamples(model.graph, 6, seed);
    const Plan plan = must(planFor(model, recipe, inputs));
    SCOPED_TRACE(fmt::format("seed {}, {} {}\n{}", seed, recipe.target, recipe.runtime,
                             printGraph(plan.graph, {.elements = false})));
    const Samples expected = interpret(model.graph, inputs);
    if (how.inspect) how.inspect(plan, recipe);
    const Samples actual = execute(plan, recipe, inputs);
    const bool quantized = std::ranges::any_of(
        plan.graph.nodes, [](const Node& node) { return node.type.quantization.has_value(); });

    double noisiest = 0;
    for (std::size_t output = 0; output < model.graph.outputs.size(); ++output) {
        EXPECT_EQ(actual[0][output].shape(), expected[0][output].shape());
        const std::vector<float> wanted = column(expected, output);
        const std::vector<float> got = column(actual, output);
        const double reach =
            std::max(distance(std::vector<float>(wanted.size()), wanted).largest, 1.0);
        if (!quantized) {
            EXPECT_LE(distance(got, wanted).largest, how.floatError * reach) << "output " << output;
            continue;
        }
        // Rounding noise differs from graph to graph. The runtime may have as much of it as the
        // simulation has under several scales.
        double noise = 0;
        for (const float factor : {1.0F, 1.013F, 1.029F}) {
            noise = std::max(
                noise, distance(column(withScaledSteps(plan.graph, inputs, factor), output), wanted)
                           .typical);
        }
        EXPECT_LE(distance(got, wanted).typical, 2 * noise + 0.004 * reach) << "output " << output;
        noisiest = std::max(noisiest, noise / reach);
    }
    return noisiest;
}

}  // namespace

void checkRandomGraphs(const RandomCheck& how) {
    const unsigned first = setting("LOWERDECK_FIRST_SEED", 0);
    const unsigned count = setting("LOWERDECK_RANDOM_GRAPHS", how.count);
    unsigned noisy = 0;
    for (unsigned seed = first; seed < first + count; ++seed) {
        try {
            noisy += check(seed, how) > 0.05 ? 1 : 0;
        } catch (const std::exception& exception) {
            ADD_FAILURE() << "seed " << seed << ": " << exception.what() << "\n"
                          << printGraph(randomGraph(seed), {.elements = false});
        }
    }
    // A few graphs magnify rounding by their nature. A fault in the quantizer would reach many.
    EXPECT_LE(noisy, 1 + count / 100);
    testing::Test::RecordProperty("graphs with over 5% of noise", static_cast<int>(noisy));
}

}  // namespace lowerdeck::test
