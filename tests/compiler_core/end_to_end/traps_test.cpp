// What the trap models must show beyond agreeing with PyTorch, which cases_test.cpp checks.

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

const Recipe int8{.precision = schemes::a8w8};

Plan planOf(const char* name, const Recipe& recipe = {}) {
    const Case model = loadCase(name);
    return must(planFor(model.model, recipe, model.inputs));
}

Recipe with(Recipe recipe, Rule rule) {
    recipe.rules.push_back(std::move(rule));
    return recipe;
}

TEST(Traps, EachInputRecordsItsDimOrder) {
    const Case model = loadCase("trap_input_order");
    const Plan plan =
        planOf("trap_input_order", {.target = "cpu", .dimOrder = DimOrder::ChannelsLast});
    EXPECT_EQ(plan.graph[plan.graph.inputs[0]].type.order, DimOrder::ChannelsLast);
    EXPECT_THAT(execute(plan, model.inputs)[0][0].elements<float>(),
                testing::ElementsAre(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22));
}

TEST(Traps, ChannelScalesAreAppliedToContiguousWeights) {
    const Plan plan =
        planOf("trap_per_channel_on_cpu",
               {.target = "cpu", .precision = schemes::a8w8, .dimOrder = DimOrder::ChannelsLast});
    int found = 0;
    for (const Instruction& instruction : plan.method.instructions) {
        if (std::get<KernelCall>(instruction.call).op !=
            "quantized_decomposed::dequantize_per_channel.out")
            continue;
        const TensorType& weights = plan.method.slots[instruction.operands()[0].index].type;
        EXPECT_EQ(weights.order, DimOrder::Contiguous);
        found += static_cast<int>(weights.quantization->axis == 1);
    }
    EXPECT_EQ(found, 1);
}

TEST(Traps, AResidualAddLeavesTheReluItsOwnRange) {
    const Plan plan = planOf("trap_residual_range", int8);
    const Node& relu = plan.graph[nodeNamed(plan, "relu")];
    EXPECT_TRUE(relu.is<Conv2d>());
    EXPECT_EQ(relu.type.quantization->zeroPoint, -128);
}

TEST(Traps, QuantizedModelsStayInOnePartition) {
    for (const char* name : {"trap_residual_range", "trap_cat_of_clamped", "trap_bias_overflow",
                             "trap_no_layout_operator", "trap_default_avg_pool",
                             "trap_output_used_inside", "trap_rank_five", "trap_cycle"}) {
        const Plan plan = planOf(name, int8);
        EXPECT_EQ(plan.partitions.size(), 1) << name;
        EXPECT_EQ(plan.method.instructions.size(), 1) << name;
    }
}

TEST(Traps, SoftmaxRowsSumToOne) {
    const Case model = loadCase("trap_softmax_offsets");
    const Tensor rows =
        execute(planOf("trap_softmax_offsets", {.precision = schemes::a8w8, .integerIo = true}),
                model.inputs)[0][0];
    for (std::size_t row = 0; row < 4; ++row) {
        const std::span<const float> values = rows.elements<float>().subspan(row * 10, 10);
        EXPECT_NEAR(std::reduce(values.begin(), values.end()), 1, 0.02);
    }
}

TEST(Traps, OneMeaningGivesOneProgram) {
    EXPECT_EQ(bytesOf(planOf("trap_relu_in_place", int8)),
              bytesOf(planOf("trap_relu_plain", int8)));
    EXPECT_EQ(bytesOf(planOf("trap_negative_dims")), bytesOf(planOf("trap_positive_dims")));
}

TEST(Traps, ABiasFromBatchNormIsQuantized) {
    const Plan plan = planOf("trap_norm_makes_bias", int8);
    const Node& layer = plan.graph[nodeNamed(plan, "batch_norm")];
    ASSERT_TRUE(layer.is<Conv2d>());
    EXPECT_EQ(plan.graph[layer.inputs[2]].type.dtype, DType::Int32);
    EXPECT_EQ(plan.graph.inputs.size(), 1);
}

TEST(Traps, IndicesStayIntegers) {
    const Plan plan = planOf("trap_index_arithmetic", int8);
    EXPECT_EQ(plan.graph[plan.graph[nodeNamed(plan, "index")].inputs[1]].type.dtype, DType::Int64);
}

TEST(Traps, PartitionsAroundACpuNodeRunInSequence) {
    const Case model = loadCase("trap_cycle");
    const Plan plan = planOf("trap_cycle", with(int8, {"softmax", false}));
    EXPECT_EQ(plan.partitions.size(), 2);
    EXPECT_LE(worstError(execute(plan, model.inputs), model.expected), 0.06);
}

TEST(Traps, ABoundaryHasExactlyOneDequantize) {
    const Case model = loadCase("trap_boundary");
    const Plan plan = planOf("trap_boundary", with(int8, {"softmax", false, schemes::fp32}));
    EXPECT_EQ(std::ranges::count_if(
                  plan.graph.nodes,
                  [&](const Node& node) { return displayName(plan.graph, node) == "dequantize"; }),
              1);
    EXPECT_LE(worstError(execute(plan, model.inputs), model.expected), 0.04);
}

TEST(Traps, AWrittenBufferKeepsItsContentsWhenQuantized) {
    const Case model = loadCase("trap_mutable_buffer");
    EXPECT_THAT(execute(planOf("trap_mutable_buffer", int8), model.inputs)[1][0].elements<float>(),
                testing::Pointwise(testing::FloatNear(0.02F), {1, 0, 0, 2}));
}

TEST(Traps, LongElementwiseChainsDoNotCrashTheRuntime) {
    for (const std::string shape : {"[2,5]", "[]"}) {
        std::string text = "%0 = input : float32" + shape + "\n";
        for (int length = 1; length <= 24; ++length) {
            text +=
                fmt::format("%{} = {} %{}\n", length, length % 7 == 0 ? "sin" : "tanh", length - 1);
            const Model model = modelOf(text);
            const Samples inputs = randomSamples(model.graph, 8);
            for (const std::string& version : runtimeVersions()) {
                const Plan plan =
                    must(planFor(model, {.precision = schemes::a8w8, .runtime = version}, inputs));
                EXPECT_LE(worstError(execute(plan, inputs, runtime(version)),
                                     interpret(model.graph, inputs)),
                          0.05);
            }
        }
    }
}

}  // namespace
}  // namespace lowerdeck::test
