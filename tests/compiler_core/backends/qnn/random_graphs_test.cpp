#include "compiler_core/targets/targets.h"
#include "tests/compiler_core/backends/qnn/fixture.h"
#include "tests/compiler_core/harness/random_check.h"

namespace lowerdeck::test {
namespace {

TEST_F(Htp, RandomGraphsAgreeWithLibTorchInTheEmulator) {
    const auto adjust = [](Recipe& recipe, unsigned seed) {
        // Long runs of one chip spare the worker its restarts.
        const std::array chips{"sm8650", "qcm6490", "sm8450", "sm8850"};
        recipe.target = chips.at(seed / 10 % chips.size());
        recipe.runtime = runtimeVersions().back();
        const std::vector<QuantScheme>& offered = must(findTarget(recipe.target))->precisions;
        if (recipe.precision != schemes::fp32 && seed % 2 == 1)
            recipe.precision = offered[seed / 2 % offered.size()];
        if (recipe.precision == schemes::fp32) recipe.integerIo = false;
        if (recipe.precision == schemes::a16w4) recipe.precision = schemes::a16w8;
        if (seed % 3 == 0) recipe.options["shared_buffer"] = "true";
    };
    checkRandomGraphs({.count = 40, .adjust = adjust, .floatError = 0.01});
}

}  // namespace
}  // namespace lowerdeck::test
