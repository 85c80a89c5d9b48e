// The pairs that Vela would fuse wrongly. The reference model cannot show that, so these check that
// the barrier is there, and that it changes no value.

#include <gmock/gmock.h>

#include "compiler_core/inspect/delegate_steps.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The TOSA operators of a chain on one input, in int8 on a U85. Layers get 3×3 weights.
std::string operatorsOf(const Shape& input, const std::vector<Op>& chain, Recipe recipe = {}) {
    Graph graph;
    ValueId value = graph.inputs.emplace_back(graph.add(Input{"x"}, {}, {DType::Float32, input}));
    for (const Op& op : chain) {
        ValueIds operands{value};
        if (std::holds_alternative<Conv2d>(op)) {
            operands.push_back(graph.addConstant(randomTensor({4, input[1], 3, 3}, 1)));
            operands.push_back(graph.addConstant(randomTensor({4}, 2)));
        }
        value = must(graph.infer(op, operands));
    }
    graph.outputs = {value};
    const Model model = modelOf(std::move(graph));
    recipe.target = "ethos-u85-256";
    recipe.precision = schemes::a8w8;
    if (std::holds_alternative<Conv2d>(chain.back())) recipe.dimOrder = DimOrder::ChannelsLast;
    const Samples inputs = randomSamples(model.graph, 4);
    const Plan plan = must(planFor(model, recipe, inputs));
    EXPECT_LT(worstError(execute(plan, recipe, inputs), interpret(plan.graph, inputs)), 0.02);
    std::string names;
    for (const Instruction& instruction : finished(plan, recipe).method.instructions) {
        const auto* call = std::get_if<DelegateCall>(&instruction.call);
        if (call == nullptr) continue;
        for (const DelegateStep& step : must(stepsOf(*call))) names += step.op + ' ';
    }
    return names;
}

TEST(VelaBarriers, FollowASliceOnlyWhereVelaWouldLoseIt) {
    const Slice crop{{0, 0, 2, 2}, {1, 8, 9, 9}};
    EXPECT_THAT(operatorsOf({1, 8, 12, 12}, {crop, Conv2d{.dilation = {3, 3}}}),
                HasSubstr("CLAMP CONV2D"));
    EXPECT_THAT(operatorsOf({1, 8, 12, 12}, {crop, Conv2d{}}), Not(HasSubstr("CLAMP")));
    EXPECT_THAT(operatorsOf({1, 8, 12, 12}, {Conv2d{{4, 4}, {1, 1, 1, 1}}}),
                HasSubstr("SLICE CLAMP CONV2D"));

    const Slice row{{1, 0}, {1, 10}};
    EXPECT_THAT(operatorsOf({3, 10}, {row, Softmax{1}}), HasSubstr("CLAMP REDUCE_MAX"));
    EXPECT_THAT(operatorsOf({3, 10}, {row, Reduce{Reduce::Kind::Sum, {1}}}),
                HasSubstr("SLICE CLAMP RESCALE"));
}

TEST(VelaBarriers, FollowExtremes) {
    EXPECT_THAT(operatorsOf({4, 6, 10}, {Reduce{Reduce::Kind::Min, {1}}, Reshape{{4, 10}}}),
                HasSubstr("REDUCE_MIN CLAMP RESHAPE"));
    EXPECT_THAT(operatorsOf({4, 10}, {Reduce{Reduce::Kind::Max, {1}}, Pad{{0, 1}, {0, 1}}}),
                HasSubstr("REDUCE_MAX CLAMP PAD"));
    const std::vector<Op> pooledSum{MaxPool2d{.kernel = {2, 2}}, Reduce{Reduce::Kind::Sum, {1}}};
    EXPECT_THAT(operatorsOf({1, 8, 6, 6}, pooledSum, {.clips = {{"x", {-3.2F, 3.175F}}}}),
                HasSubstr("MAX_POOL2D CLAMP RESCALE"));
    EXPECT_THAT(operatorsOf({1, 8, 6, 6}, pooledSum, {.clips = {{"x", {-1, 3}}}}),
                Not(HasSubstr("CLAMP")));
}

TEST(VelaBarriers, FollowAPadThatStoresZero) {
    const Pad half{{0, 0, 1, 1}, {0, 0, 1, 1}, 128.0 / 255};
    EXPECT_THAT(
        operatorsOf({1, 8, 6, 6}, {half, Conv2d{}}, {.clips = {{"x", {0, 1}}, {"pad", {0, 1}}}}),
        HasSubstr("PAD CLAMP CONV2D"));
}

}  // namespace
}  // namespace lowerdeck::test
