#include <gmock/gmock.h>

#include <bitset>
#include <random>

#include "compiler_core/backends/cpu/kernels.h"
#include "compiler_core/program/occupancy.h"
#include "tests/compiler_core/harness/harness.h"
#include "tests/compiler_core/harness/random_graph.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

TEST(Rules, MatchByNameKindOrModule) {
    const Origin origin{"conv2d_3", "conv2d", "aten.conv2d.default", "block1.first", "Conv2d"};
    for (const char* match :
         {"conv2d_3", "conv2d", "Conv2d", "aten.conv2d", "aten::conv2d", "aten.conv2d.default",
          "block1", "block1.first", "node:conv2d_3", "kind:conv2d", "module:block1"}) {
        EXPECT_TRUE(matches(match, origin)) << match;
    }
    for (const char* match : {"", "conv", "conv2d_30", "aten", "block", "first", "node:conv2d",
                              "kind:block1", "module:"}) {
        EXPECT_FALSE(matches(match, origin)) << match;
    }
    EXPECT_TRUE(settingsFor({.rules = {{"block1", false}, {"conv2d_3", true}}}, origin).delegate);
    EXPECT_FALSE(settingsFor({.rules = {{"conv2d_3", true}, {"block1", false}}}, origin).delegate);
}

TEST(Compile, NamesWhatIsWrongWithARecipe) {
    const Model model = modelOf("%x = input : float32[2]\n %y = tanh %x from tanh_1");
    EXPECT_EQ(errorOf(compile(model, {}, {.rules = {{"tanh1", false}}})),
              "'tanh1' matches no node, operator kind or module; the nearest is 'tanh_1'");
    EXPECT_THAT(errorOf(compile(model, {}, {.target = "npu"})),
                HasSubstr("there is no target 'npu'"));
    EXPECT_THAT(errorOf(compile(model, {}, {.runtime = "0.7"})),
                HasSubstr("'0.7' is not a supported runtime"));
    EXPECT_THAT(errorOf(compile(model, {}, {.metadata = {{"forward", true}}})),
                HasSubstr("'forward' cannot name metadata"));
}

TEST(Compile, GivesTheSameBytesWhateverCameBefore) {
    const Recipe recipe{.precision = schemes::a8w8};
    const Case warm = loadCase("trap_output_order");
    must(planFor(warm.model,
                 {.target = "cpu", .precision = schemes::a8w8, .rules = {{"relu", false}}},
                 warm.inputs));
    const Case cold = loadCase("trap_output_order");
    EXPECT_EQ(bytesOf(must(planFor(warm.model, recipe, warm.inputs))),
              bytesOf(must(planFor(cold.model, recipe, cold.inputs))));
}

TEST(Compile, DescribesIntegerInputsAndOutputsInConstantMethods) {
    const Model model = modelOf("%x = input : float32[2]\n %y = neg %x");
    const Samples samples{{Tensor::of<float>({2}, {0, 510})}};
    const Plan plan =
        must(planFor(model, {.precision = schemes::a8w8, .integerIo = true}, samples));
    EXPECT_EQ(plan.constantMethods, (std::map<std::string, Metadatum>{{"input0_scale", 2.0},
                                                                      {"input0_zp", -128L},
                                                                      {"input0_quant_min", -128L},
                                                                      {"input0_quant_max", 127L},
                                                                      {"input0_dtype", 1L},
                                                                      {"output0_scale", 2.0},
                                                                      {"output0_zp", 127L},
                                                                      {"output0_quant_min", -128L},
                                                                      {"output0_quant_max", 127L},
                                                                      {"output0_dtype", 1L}}));
}

TEST(Link, StoresSharedWeightsOnce) {
    const Model model = modelOf(R"(%x = input : float32[1,100]
                                   %w = constant {value=[0.5]} : float32[100,100]
                                   %b = constant {value=[1]} : float32[100]
                                   %c = constant {value=[2]} : float32[100]
                                   %h = linear %x %w %b
                                   %y = linear %h %w %c)");
    for (const Target& target : targets().first(2)) {
        EXPECT_LT(bytesOf(must(compileFor(target, model, {}, {}))).size(), 44'000) << target.name;
    }
}

TEST(MemoryPlan, ReusesBuffersAlongAChain) {
    std::string text = "%0 = input : float32[256]\n";
    for (int i = 0; i < 20; ++i) text += fmt::format("%{} = tanh %{}\n", i + 1, i);
    EXPECT_EQ(must(compile(modelOf(text), {}, {.target = "cpu"})).memory.arenaSize, 2 * 1024);
}

TEST(MemoryPlan, NeverOverlapsTensorsThatLiveTogether) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        const MemoryPlan memory =
            must(compile(modelOf(randomGraph(seed)), {}, {.target = "cpu"})).memory;
        for (const Allocation& a : memory.allocations) {
            EXPECT_LE(a.offset + a.size, memory.arenaSize);
            for (const Allocation& b : memory.allocations) {
                const bool together = &a < &b && a.firstUse <= b.lastUse && b.firstUse <= a.lastUse;
                EXPECT_FALSE(together && a.offset < b.offset + b.size &&
                             b.offset < a.offset + a.size)
                    << seed;
            }
        }
    }
}

TEST(Occupancy, FindsTheGapThatASearchOfEveryByteFinds) {
    for (std::size_t steps = 1; steps < 40; ++steps) {
        std::mt19937 random(steps);
        Occupancy arena(steps);
        std::vector<std::bitset<512>> taken(steps);
        for (int i = 0; i < 60; ++i) {
            const std::size_t size = random() % 8;
            const std::size_t first = random() % steps;
            const auto during = std::span(taken).subspan(first, 1 + random() % (steps - first));
            std::bitset<512> wanted((1U << size) - 1);
            std::size_t offset = 0;
            const auto collides = [&](const auto& bytes) { return (bytes & wanted).any(); };
            for (; std::ranges::any_of(during, collides); ++offset) wanted <<= 1;
            for (auto& bytes : during) bytes |= wanted;
            ASSERT_EQ(arena.lowestGap(0, size, first, first + during.size() - 1), offset);
            arena.take(offset, offset + size, first, first + during.size() - 1);
        }
    }
}

TEST(OldestRuntime, LacksExactlyTheKernelsThatWeList) {
    std::vector<std::string> added = must(runtime().probe({})).kernels;
    const std::vector<std::string> older = must(runtime("1.5.1").probe({})).kernels;
    std::erase_if(added, [&](const std::string& name) {
        return !name.starts_with("aten::") || std::ranges::count(older, name) > 0;
    });
    added.emplace_back("aten::_fft_r2c.out");  // before, only the optimized library had it
    EXPECT_THAT(added, testing::UnorderedElementsAreArray(kernelsNewInLatestRuntime));

    const Model model = modelOf(R"(%x = input : float32[3]
        %y = aten %x {op="aten::cummin", arguments=[$0,0], results=[float32[3],int64[3]]})");
    EXPECT_TRUE(compile(model, {}, {}));
    EXPECT_THAT(errorOf(compile(model, {}, {.runtime = "1.5.1"})),
                HasSubstr("1.5.1 has no kernel for aten::cummin"));
}

}  // namespace
}  // namespace lowerdeck::test
