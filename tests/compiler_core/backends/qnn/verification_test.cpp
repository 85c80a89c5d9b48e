
#include "compiler_core/builder/builder.h"
#include "tests/compiler_core/backends/qnn/fixture.h"
#include "tests/compiler_core/harness/altered_installation.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

class HtpVerification : public Htp, public testing::WithParamInterface<QuantScheme> {
protected:
    [[nodiscard]] BuildPtr finishedBy(std::optional<Path> installation) const {
        Builder builder({.location = sample / "fashion.pt2"}, {}, std::move(installation));
        return must(builder.finish(must(builder.build(recipe))));
    }

    void SetUp() override {
        Htp::SetUp();
        recipe.calibration = DataSource{.location = sample / "calibration.npz", .limit = 32};
    }

    TemporaryFolder folder;
    Path sample = sourceDir() / "resources/sample";
    Recipe recipe = onHtp(GetParam());
};

TEST_P(HtpVerification, LeavesARightBuildAlone) {
    const BuildPtr build = finishedBy({});
    EXPECT_EQ(qnnPartitions(build->plan), 1);
    EXPECT_TRUE(build->recipe.rules.empty());
}

TEST_P(HtpVerification, MovesAMiscompiledNodeOffTheHtp) {
    const Path installation = alteredInstallation(
        folder.path(), "qnn_worker.py", R"(operator["type"])", R"(.replace("PoolMax", "PoolAvg"))");
    const BuildPtr mended = finishedBy(installation);
    ASSERT_THAT(mended->recipe.rules,
                testing::ElementsAre(Rule{.match = "node:max_pool2d", .delegate = false}));
    EXPECT_EQ(qnnPartitions(mended->plan), 2);
    EXPECT_GT(mended->program.size(), 0);
    EXPECT_THAT(mended->warnings.back().message(), HasSubstr("'max_pool2d' is kept off the NPU"));
    EXPECT_TRUE(recipeToSave(*mended).rules.empty());

    recipe.options["verify"] = "off";
    EXPECT_EQ(qnnPartitions(finishedBy(installation)->plan), 1);
}

INSTANTIATE_TEST_SUITE_P(, HtpVerification, testing::Values(schemes::a8w8, schemes::fp32));

}  // namespace
}  // namespace lowerdeck::test
