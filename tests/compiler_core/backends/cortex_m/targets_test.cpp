// Which builds use the kernels.

#include <gmock/gmock.h>

#include "tests/compiler_core/backends/cortex_m/builds.h"
#include "tests/compiler_core/harness/zoo.h"

namespace lowerdeck::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::Not;
using testing::StartsWith;

std::vector<std::string> kernelsFor(const Case& model, const Recipe& recipe) {
    return kernelsOf(must(planFor(model.model, recipe, model.inputs)));
}

class TrainedOnCortexM : public Zoo {};

TEST_F(TrainedOnCortexM, ResNet8HasNoFloatLayer) {
    const Case model = load("resnet8");
    for (const Recipe& recipe : {int8For("cortex-m55"), int8For("cortex-m4"), firmwareRecipe()}) {
        const Plan plan = must(planFor(model.model, recipe, model.inputs));
        EXPECT_EQ(refusalsIn(plan), "");
        EXPECT_THAT(kernelsOf(plan), Each(StartsWith("cortex_m::")));
        EXPECT_LE(worstError(execute(plan, recipe, model.inputs), model.expected), 0.2);
    }
}

TEST(BesideAnNpu, EthosUConvertsWithTheKernels) {
    EXPECT_THAT(kernelsFor(loadCase("trap_residual_range"), int8For("ethos-u55-128")),
                testing::ElementsAre("cortex_m::quantize_per_tensor.out",
                                     "cortex_m::dequantize_per_tensor.out"));
}

TEST(BesideAnNpu, NeutronUsesTheKernelsOnlyIfToldTo) {
    const Case model = loadCase("trap_residual_range");
    Recipe recipe = int8For("imxrt700");
    EXPECT_THAT(kernelsFor(model, recipe), Each(Not(StartsWith("cortex_m::"))));
    recipe.options["cortex_m_kernels"] = "1.6";
    EXPECT_THAT(kernelsFor(model, recipe), Contains("cortex_m::quantize_per_tensor.out"));
}

}  // namespace
}  // namespace lowerdeck::test
