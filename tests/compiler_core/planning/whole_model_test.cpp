// What keeps a model on its NPU, and what the whole program is estimated to cost.

#include <gmock/gmock.h>

#include "compiler_core/inspect/plan_cost.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

constexpr std::array npus{"ethos-u55-128", "ethos-u85-256", "sm8650"};

Recipe int8For(const char* target) {
    return {.target = target, .precision = schemes::a8w8};
}

Plan planOfCase(const char* name, const Recipe& recipe) {
    const Case model = loadCase(name);
    return must(planFor(model.model, recipe, model.inputs));
}

template <typename... Kinds>
std::ptrdiff_t countOf(const Plan& plan) {
    return std::ranges::count_if(plan.graph.nodes,
                                 [](const Node& node) { return node.is<Kinds...>(); });
}

/// One call of the NPU, with nothing around it but conversions.
bool isWhole(const Plan& plan) {
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        if (!plan.graph[id].is<Convert, Reorder>() && !plan.placements[id].refusals.empty())
            return false;
    }
    return plan.partitions.size() == 1;
}

TEST(WholeModel, IsOnePartitionOnEveryNpu) {
    for (const char* name : {"npu_mish", "npu_group_norms", "npu_bfloat16", "npu_spelled_norms",
                             "npu_filled_mask", "npu_windows", "npu_bytes"}) {
        for (const char* target : npus) {
            const Plan plan = planOfCase(name, int8For(target));
            EXPECT_TRUE(isWhole(plan)) << name << " on " << target << "\n" << refusalsIn(plan);
        }
    }
}

TEST(WholeModel, HasOneTableForAFunctionHoweverItIsSpelled) {
    for (const char* name : {"npu_spelled_gelu", "npu_spelled_curve"}) {
        for (const char* target : {"ethos-u55-128", "cortex-m55"}) {
            const Plan plan = planOfCase(name, int8For(target));
            EXPECT_EQ(countOf<Function>(plan), 1) << name << " on " << target;
            EXPECT_EQ((countOf<Aten, Binary>(plan)), 0) << name << " on " << target;
        }
    }
}

TEST(WholeModel, MasksPositionsThatCalibrationNeverSawMasked) {
    const Case model = loadCase("npu_added_mask");
    Samples unmasked = model.inputs;
    for (std::vector<Tensor>& sample : unmasked)
        sample[1] = Tensor::of({1, 6}, std::vector<std::int64_t>(6, 1));
    for (const char* target : npus) {
        const Recipe recipe = int8For(target);
        const Plan plan = must(planFor(model.model, recipe, unmasked));
        const Samples outputs = execute(plan, recipe, model.inputs);
        std::size_t masked = 0;
        for (std::size_t sample = 0; sample < outputs.size(); ++sample) {
            const std::span expected = model.expected[sample][0].elements<float>();
            for (std::size_t i = 0; i < expected.size(); ++i) {
                if (expected[i] != 0) continue;
                EXPECT_EQ(outputs[sample][0].elements<float>()[i], 0) << target;
                ++masked;
            }
        }
        EXPECT_GT(masked, 0);
    }
}

TEST(WholeModel, TakesNoIntegerInputForAMask) {
    const Model model = modelOf(
        "%x = input : float32[2,8]\n %bias = input : float32[2,8]\n"
        "%sum = add %x %bias\n %y = softmax %sum {dim=1}");
    const Samples inputs = randomSamples(model.graph, 4);
    for (const char* target : npus) {
        Recipe recipe = int8For(target);
        recipe.integerIo = true;
        const Plan plan = must(planFor(model, recipe, inputs));
        EXPECT_LT(worstError(execute(plan, recipe, inputs), interpret(model.graph, inputs)), 0.05)
            << target;
    }
}

TEST(WholeModel, LeavesADivisionInFloatOnlyNearItsPole) {
    const Model model = modelOf(
        "%a = input : float32[4]\n %b = input : float32[4]\n"
        "%y = div %a %b from quotient");
    const auto planWith = [&](float smallest) {
        const Samples samples{{Tensor::of({4}, std::vector<float>{1, -2, 3, 1}),
                               Tensor::of({4}, std::vector<float>{smallest, 2, 3, 4})}};
        return must(planFor(model, int8For("ethos-u85-256"), samples));
    };
    EXPECT_TRUE(isWhole(planWith(1)));
    const Plan near = planWith(1e-6F);
    EXPECT_EQ(near.graph[nodeNamed(near, "quotient")].type.dtype, DType::Float32);
}

TEST(WholeModel, TakesSteepRootsIn16Bits) {
    const Model model =
        modelOf("%x = input : float32[5]\n %l = log %x\n %r = rsqrt %x\n return %l %r");
    const Samples samples{{Tensor::of({5}, std::vector<float>{0.02F, 0.033F, 0.4F, 3, 8})}};
    for (const char* target : npus) {
        const Recipe recipe = int8For(target);
        const Plan plan = must(planFor(model, recipe, samples));
        EXPECT_TRUE(isWhole(plan)) << refusalsIn(plan);
        EXPECT_LE(worstError(execute(plan, recipe, samples), interpret(model.graph, samples)), 0.02)
            << target;
    }
}

TEST(WholeModel, ShufflesPixelsInFewCommandsOnAU55) {
    const Model model = modelOf(
        "%x = input : float32[1,3,3,3,96,96]\n %t = tanh %x\n"
        "%y = permute %t {order=[0,1,4,2,5,3]}");
    const Recipe recipe = int8For("ethos-u55-128");
    const Plan plan = must(planFor(model, recipe, randomSamples(model.graph, 1)));
    EXPECT_TRUE(isWhole(plan)) << refusalsIn(plan);
    EXPECT_LT(bytesOf(finished(plan, recipe)).size(), 32 << 10);
}

TEST(WholeModel, IsEstimatedWithWhatRunsOnTheCpu) {
    for (const char* target : {"ethos-u55-128", "sm8650", "imxrt700", "cortex-m55"}) {
        Recipe recipe = int8For(target);
        const auto cost = [&] {
            const Plan plan = planOfCase("npu_group_norms", recipe);
            return costOf(recipe.target.starts_with("ethos") ? finished(plan, recipe) : plan)
                .value();
        };
        const CostEstimate usual = cost();
        recipe.rules = {{"conv2d", false}};
        const CostEstimate split = cost();
        EXPECT_GT(usual.milliseconds(), 0) << target;
        EXPECT_GT(split.cpuCycles, usual.cpuCycles) << target;
        EXPECT_GT(split.cycles, usual.cycles) << target;
    }
}

}  // namespace
}  // namespace lowerdeck::test
