#pragma once

#include "compiler_core/tune/overlay/tuning.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

/// Builds a graph of layers with seeded random weights. Each node is named after its position.
class Network {
public:
    explicit Network(const Shape& input);

    /// `gains` multiply the output channels in turn.
    ValueId layer(Op op, ValueId input, const Shape& weights,
                  const std::vector<float>& gains = {1});
    ValueId add(Op op, ValueIds inputs);
    ValueId constant(Tensor value) { return model_.graph.addConstant(std::move(value)); }
    /// With the last node as its output.
    [[nodiscard]] Model finish() const;

private:
    Model model_;
};

inline constexpr Interval relu{.low = 0};

/// Convolutions around a residual sum, a mean and a classifier of four classes. Some channels are
/// far larger than others, and the next layer undoes that.
Model unevenNetwork();

/// Neighbouring pixels are alike, as in a photograph.
Samples smoothSamples(const Graph& graph, std::size_t count, unsigned seed = 0);

double snrOf(const Samples& actual, const Samples& expected);

/// With the tuning and its rules, calibrated anew.
Plan tunedPlan(Model model, Recipe recipe, const Tuning& tuning, const Samples& calibration);

}  // namespace lowerdeck::test
