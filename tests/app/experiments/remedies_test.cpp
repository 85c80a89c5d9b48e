#include "app/workbench/experiments/remedies.h"

#include "compiler_core/diagnose/gap.h"
#include "compiler_core/metrics/difference.h"
#include "tests/app/experiments/fixture.h"

namespace lowerdeck::test {
namespace {

using enum Remedy::Kind;
using testing::HasSubstr;

struct Limit {
    const char* model;
    const char* target;
    std::optional<Remedy::Kind> cure;
};

constexpr const char* u55 = "ethos-u55-128";
constexpr std::array limits{Limit{"patches", u55, Exact},
                            Limit{"depthwise_stride", u55, Exact},
                            Limit{"max_pool_stride", u55, Exact},
                            Limit{"prime_pool", u55, Exact},
                            Limit{"tall_kernel", u55, Exact},
                            Limit{"tall_and_strided", u55, Exact},
                            Limit{"two_faults", u55, Exact},
                            Limit{"long_transpose", u55, Exact},
                            Limit{"seven_dimensions", "ethos-u85-256", Exact},
                            Limit{"dilated_pool", "sm8650", Exact},
                            Limit{"six_dimensions", "imxrt700", Exact},
                            Limit{"grouped_upsampling", "imxrt700", Exact},
                            Limit{"bilinear", u55, Approximate},
                            Limit{"wide_softmax", "imxrt700", {}}};

double snrOf(const Samples& actual, const Samples& expected) {
    Difference difference;
    for (std::size_t i = 0; i < actual.size(); ++i)
        must(difference.add(actual[i][0], expected[i][0]));
    return difference.snrDb();
}

class PastALimit : public testing::TestWithParam<Limit> {};

TEST_P(PastALimit, TheBestRemedyGivesOnePartitionThatMatchesPyTorch) {
    const auto [name, target, cure] = GetParam();
    const Case tested = loadCase(modelFolder(name));
    Workload workload(tested.folder, target);
    const bool wholeByItself =
        coverageOf(workload.build()->plan, *must(findTarget(target))).isWhole();
    EXPECT_EQ(wholeByItself, cure == Exact);
    workload.recipe.autoRemedies = false;
    const Remedies found = must(findRemedies(workload.builder, workload.build(), {}));
    EXPECT_GT(found.before.coverage.operatorsLeft, 0);
    if (!cure) {
        for (const Remedy& remedy : found.remedies) EXPECT_EQ(remedy.kind, Setting);
        return;
    }
    const auto first = std::ranges::find(found.remedies, *cure, &Remedy::kind);
    ASSERT_NE(first, found.remedies.end()) << refusalsIn(workload.build()->plan);
    const Remedy& best = *first;
    EXPECT_EQ(found.advised() == &best, cure == Exact);
    workload.recipe = edited(workload.recipe, best.edit, tested.model.origins);
    const BuildPtr build = workload.build();
    EXPECT_TRUE(coverageOf(build->plan, *must(findTarget(target))).isWhole())
        << refusalsIn(build->plan);

    const Samples outputs = execute(build->plan, workload.recipe, tested.inputs);
    const double snrDb = snrOf(outputs, tested.expected);
    OutputCost byPart;
    must(byPart.add(outputs, tested.expected));
    RecordProperty("snr_db", fmt::format("{:.1f} from {:.1f}", snrDb, found.before.snrDb));
    EXPECT_NEAR(byPart.snrDb(), best.figures.snrDb, 1);
    if (cure == Approximate) return;
    EXPECT_GT(snrDb, 28);
    const Recipe inFloat{.rewrites = best.edit.rewrites};
    EXPECT_LT(
        worstError(execute(must(planFor(tested.model, inFloat)), tested.inputs), tested.expected),
        1e-5);
}

INSTANTIATE_TEST_SUITE_P(Remedies, PastALimit, testing::ValuesIn(limits),
                         [](const auto& each) { return std::string(each.param.model); });

TEST(Remedies, SettingsTakeAwayConversionsAndTinyPartitions) {
    Workload workload(modelFolder("island"), u55);
    const Remedies found = must(findRemedies(workload.builder, workload.build(), {}));
    ASSERT_EQ(found.remedies.size(), 3);
    EXPECT_EQ(found.advised(), nullptr);
    EXPECT_THAT(found.remedies.back().nodes, testing::Contains("sigmoid"));
    EXPECT_LT(found.remedies.back().figures.coverage.partitions, found.before.coverage.partitions);
    for (const Remedy& remedy : std::span(found.remedies).first(2))
        EXPECT_LT(remedy.figures.coverage.convertedBytes, found.before.coverage.convertedBytes);
}

TEST(Remedies, LeaveAloneWhatTheUserKeepsOnTheCpu) {
    Workload workload(modelFolder("max_pool_stride"), u55);
    workload.recipe.rules = {{"max_pool2d", false}};
    EXPECT_EQ(must(findRemedies(workload.builder, workload.build(), {})).advised(), nullptr);
}

TEST(Remedies, StopWhenAsked) {
    Workload workload(modelFolder("two_faults"), u55);
    const std::stop_source stop;
    const RemedyOptions options{.observer = [&](const Remedies&) { stop.request_stop(); }};
    EXPECT_EQ(
        errorOf(findRemedies(workload.builder, workload.build(), options, {stop.get_token()})),
        "cancelled");
}

TEST(Rewrites, AnApproximationAndWhatFollowsItAreCalibratedAnew) {
    Workload workload(modelFolder("elu"));
    const auto lastRange = [&] {
        const Plan plan = workload.build()->plan;
        return plan.graph[nodeNamed(plan, "conv2d_1")].type.quantization;
    };
    const auto exact = lastRange();
    workload.recipe.rewrites = {{"elu", RemedyKind::CheaperActivation}};
    EXPECT_NE(lastRange(), exact);
}

TEST(Rewrites, OneThatSuitsNothingIsAnError) {
    Workload workload(modelFolder("gelu"));
    workload.recipe.rewrites = {{"gelu", RemedyKind::SplitStride}};
    EXPECT_THAT(errorOf(workload.builder.build(workload.recipe)), HasSubstr("suits nothing"));
}

}  // namespace
}  // namespace lowerdeck::test
