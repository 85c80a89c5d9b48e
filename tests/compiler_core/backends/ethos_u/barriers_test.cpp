// The pairs that Vela would fuse wrongly: the barrier is there and changes no value, and without it
// the verification finds the fault and mends it.

#include <gmock/gmock.h>

#include "compiler_core/builder/builder.h"
#include "compiler_core/inspect/delegate_steps.h"
#include "tests/compiler_core/backends/ethos_u/vela_batch.h"
#include "tests/compiler_core/harness/altered_installation.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A chain on one input, in int8, and by default on a U85. Layers get 3×3 weights.
Plan planOf(const Shape& input, const std::vector<Op>& chain, Recipe& recipe) {
    Graph graph;
    ValueId value = graph.inputs.emplace_back(graph.add(Input{"x"}, {}, {DType::Float32, input}));
    for (const Op& op : chain) {
        ValueIds operands{value};
        if (std::holds_alternative<Conv2d>(op)) {
            operands.push_back(graph.addConstant(randomTensor({4, input[1], 3, 3}, 1)));
            operands.push_back(graph.addConstant(randomTensor({4}, 2)));
        }
        if (std::holds_alternative<Binary>(op))
            operands.push_back(graph.addConstant(randomTensor(graph[value].type.shape, 3, 0.2F)));
        value = must(graph.infer(op, operands));
        graph.nodes[value].origins = {
            std::make_shared<Origin>(Origin{.name = std::string(nameOf(op))})};
    }
    graph.outputs = {value};
    const Model model = modelOf(std::move(graph));
    if (recipe.target == Recipe().target) recipe.target = "ethos-u85-256";
    recipe.precision = schemes::a8w8;
    if (std::holds_alternative<Conv2d>(chain.back())) recipe.dimOrder = DimOrder::ChannelsLast;
    const Samples inputs = randomSamples(model.graph, 4);
    Plan plan = must(planFor(model, recipe, inputs));
    EXPECT_LT(worstError(execute(plan, recipe, inputs), interpret(plan.graph, inputs)), 0.02);
    return plan;
}

std::string operatorsOf(const Shape& input, const std::vector<Op>& chain, Recipe recipe = {}) {
    const Plan plan = planOf(input, chain, recipe);
    std::string names;
    for (const Instruction& instruction : finished(plan, recipe).method.instructions) {
        const auto* call = std::get_if<DelegateCall>(&instruction.call);
        if (call == nullptr) continue;
        for (const DelegateStep& step : must(stepsOf(*call))) names += step.op + ' ';
    }
    return names;
}

/// What the verification says of the chain, written with no barrier at all.
std::string verifiedBare(const Shape& input, const std::vector<Op>& chain, Recipe recipe = {}) {
    const Plan plan = planOf(input, chain, recipe);
    const auto instruction = std::ranges::find_if(
        plan.method.instructions,
        [](const Instruction& each) { return std::holds_alternative<DelegateCall>(each.call); });
    DelegateCall call = std::get<DelegateCall>(instruction->call);
    const ethos_u::Barriers none{.atKnownFaults = false};
    const Partition& partition = plan.partitions.at(call.partition);
    const ethos_u::TosaFile bare =
        must(ethos_u::lowerToTosa(*partition.backend, plan.graph, partition, recipe, none));
    call.source->pieces = {bare.bytes};
    call.operators = bare.operators;
    const TemporaryFolder folder;
    const NamedFiles files = must(
        ethos_u::compileVerified({plan, call, recipe}, velaFor(recipe, folder.path()), none, {}));
    return std::string(files.at("_verification.txt").text());
}

TEST(Verification, FindsAndMendsEachKnownFault) {
    const Slice crop{{0, 0, 2, 2}, {1, 8, 9, 9}};
    EXPECT_THAT(verifiedBare({1, 8, 12, 12}, {crop, Conv2d{}}), Not(HasSubstr("Kept apart")));
    EXPECT_THAT(verifiedBare({1, 8, 12, 12}, {Conv2d{{4, 4}, {1, 1, 1, 1}}}),
                HasSubstr("Kept apart: SLICE and CONV2D"));
    EXPECT_THAT(verifiedBare({3, 10}, {Slice{{1, 0}, {1, 10}}, Softmax{1}}),
                HasSubstr("Kept apart: SLICE and"));
    EXPECT_THAT(verifiedBare({4, 10}, {Reduce{Reduce::Kind::Max, {1}}, Pad{{0, 1}, {0, 1}}}),
                HasSubstr("Kept apart: REDUCE_MAX and PAD"));
    EXPECT_THAT(verifiedBare({4, 6, 10}, {Reduce{Reduce::Kind::Min, {1}}, Reshape{{4, 10}}},
                             {.target = "ethos-u55-128"}),
                HasSubstr("Kept apart: REDUCE_MIN and RESHAPE"));
    EXPECT_THAT(verifiedBare({1, 8, 6, 6}, {MaxPool2d{.kernel = {2, 2}}, Softmax{1}},
                             {.rules = {{.match = "softmax", .precision = schemes::a16w8}},
                              .clips = {{"x", {-3.2F, 3.175F}}}}),
                HasSubstr("Kept apart: MAX_POOL2D and RESCALE"));
    EXPECT_THAT(verifiedBare({1, 8, 6, 6}, {Pad{{0, 0, 1, 1}, {0, 0, 1, 1}, 128.0 / 255}, Conv2d{}},
                             {.clips = {{"x", {0, 1}}, {"pad", {0, 1}}}}),
                HasSubstr("Kept apart: PAD and CONV2D"));
}

TEST(Verification, MendsByDefaultAFaultThatHasNoBarrier) {
    Recipe recipe{.target = "ethos-u55-128"};
    const Plan plan = planOf({1, 4, 4, 6}, {Softmax{3}, Pad{{0, 0, 0, 1}, {0, 0, 2, 1}}}, recipe);
    const Samples inputs = randomSamples(plan.graph, 3);
    const Samples expected = execute(plan, recipe, inputs);
    EXPECT_EQ(worstError(executeFinished(plan, recipe, inputs), expected), 0);
    recipe.options["verify"] = "off";
    EXPECT_GT(worstError(executeFinished(plan, recipe, inputs), expected), 0.1);
}

TEST(Verification, MovesANodeThatNoBarrierMends) {
    const TemporaryFolder folder;
    const Path sample = sourceDir() / "resources/sample";
    // The command for a max pool becomes that for an average.
    Builder builder(
        {.location = sample / "fashion.pt2"}, {},
        alteredInstallation(folder.path(), "run_vela.py", R"(arrays["cmd_data"].tobytes())",
                            R"(.replace(b"\5\0\0\0", b"\5\0\1\0"))"));
    Recipe recipe{.target = "ethos-u55-128", .precision = schemes::a8w8};
    recipe.calibration = DataSource{.location = sample / "calibration.npz", .limit = 32};
    const BuildPtr build = must(builder.finish(must(builder.build(recipe))));
    ASSERT_FALSE(build->warnings.empty());
    EXPECT_THAT(build->warnings.back().message(), HasSubstr("'max_pool2d' is kept off the NPU"));
    EXPECT_EQ(build->plan.placements[nodeNamed(build->plan, "max_pool2d")].partition, std::nullopt);
    EXPECT_GT(build->program.size(), 0);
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
