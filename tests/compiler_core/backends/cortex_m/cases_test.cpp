// The test models and random graphs on the plug-in's kernels, against PyTorch.

#include <gtest/gtest.h>

#include "compiler_core/backends/cortex_m/instruction_count.h"
#include "compiler_core/ir/text.h"
#include "tests/compiler_core/backends/cortex_m/builds.h"
#include "tests/compiler_core/backends/cortex_m/kept_programs.h"
#include "tests/compiler_core/harness/random_check.h"

namespace lowerdeck::test {
namespace {

/// No program's calls may throw the estimate, whatever their arguments.
void expectEstimates(const Plan& plan) {
    for (const Instruction& instruction : plan.method.instructions) {
        for (const bool helium : {false, true}) {
            const double estimate = cortex_m::instructionsOf(plan.method, instruction, helium);
            EXPECT_TRUE(estimate > 0 && estimate < 1e10)
                << std::get<KernelCall>(instruction.call).op << ": " << estimate;
        }
    }
}

struct Core {
    std::string target;
    std::string version;
    unsigned variant = 0;  // so that each model meets every kind of port on some core
};

// The runner restarts for another core, so each core makes one pass over the models.
class OnCortexM : public testing::TestWithParam<Core> {};

TEST_P(OnCortexM, EveryModelAgreesWithPyTorch) {
    const auto& [target, version, variant] = GetParam();
    for (const auto& [name, tolerance] : int8Cases()) {
        const Case model = loadCase(name);
        Recipe recipe = withPorts(int8For(target), hashOf(name) % 4 + variant);
        recipe.runtime = version;
        const Plan plan = must(planFor(model.model, recipe, model.inputs));
        SCOPED_TRACE(name + "\n" + printGraph(plan.graph, {.elements = false}));
        EXPECT_LE(worstError(execute(plan, recipe, model.inputs), model.expected), tolerance);
        expectEstimates(plan);
        keepProgram(name, plan, recipe, model.inputs);
    }
}

TEST_P(OnCortexM, RandomGraphsAgreeWithLibTorch) {
    const Core& core = GetParam();
    unsigned seed = 0;
    checkRandomGraphs({.count = core.variant == 0 ? 300U : 100U,
                       .adjust =
                           [&](Recipe& recipe, unsigned drawn) {
                               seed = drawn;
                               recipe.target = core.target;
                               recipe.runtime = core.version;
                               recipe.precision = schemes::a8w8;
                               recipe = withPorts(recipe, seed + core.variant);
                           },
                       .inspect =
                           [&](const Plan& plan, const Recipe& recipe) {
                               expectEstimates(plan);
                               keepProgram(fmt::format("seed{}", seed), plan, recipe,
                                           randomSamples(plan.graph, 1, seed));
                           }});
}

INSTANTIATE_TEST_SUITE_P(
    Cases, OnCortexM,
    testing::Values(Core{"cortex-m55", "1.6.0", 0}, Core{"cortex-m4", "1.6.0", 1},
                    Core{"cortex-m55", "1.5.1", 3}, Core{"cortex-m4", "1.5.1", 2}),
    [](const auto& info) {
        return fmt::format("{}_release_1_{}", info.param.target.substr(7), info.param.version[2]);
    });

}  // namespace
}  // namespace lowerdeck::test
