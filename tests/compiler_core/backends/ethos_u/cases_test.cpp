// Every test model on Arm's targets: the TOSA reference model agrees with eager PyTorch, Vela takes
// what we wrote, and a node stays on the CPU only for the expected reason.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "compiler_core/backends/ethos_u/backend.h"
#include "compiler_core/ir/text.h"
#include "tests/compiler_core/backends/ethos_u/expected_reasons.h"
#include "tests/compiler_core/backends/ethos_u/reasons.h"
#include "tests/compiler_core/backends/ethos_u/vela_batch.h"
#include "tests/compiler_core/harness/harness.h"
#include "tests/compiler_core/harness/random_check.h"

namespace lowerdeck::test {
namespace {

constexpr DimOrder last = DimOrder::ChannelsLast;

class OnArm : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        const Path file = casesFolder() / GetParam() / "case.json";
        facts = nlohmann::json::parse(must(readFile(file)).text());
    }

    static Plan check(const Case& model, const Recipe& recipe, double tolerance) {
        Plan plan = must(planFor(model.model, recipe, model.inputs));
        SCOPED_TRACE(recipe.target + "\n" + printGraph(plan.graph, {.elements = false}));
        EXPECT_LE(worstError(execute(plan, recipe, model.inputs), model.expected), tolerance);
        forVela.add(GetParam(), plan, recipe);
        return plan;
    }

    static void expectReason(const Plan& plan, Where where) {
        const std::string_view reason = expectedReason(GetParam(), where);
        if (reason.empty()) {
            EXPECT_EQ(reasonsIn(plan), "");
        } else {
            EXPECT_THAT(reasonsIn(plan), testing::HasSubstr(std::string(reason)));
        }
    }

    static void TearDownTestSuite() { forVela.expectAllCompile(); }

    inline static VelaBatch forVela;
    nlohmann::json facts;
};

TEST_P(OnArm, AgreesWithPyTorchOrIsRefused) {
    if (!facts["refused"].get<std::string>().empty()) return;  // on every target
    const Case model = loadCase(GetParam());
    expectReason(check(model, {.target = "tosa"}, facts["float_error"]), Where::FloatTosa);
    check(model, {.target = "tosa", .dimOrder = last}, facts["float_error"]);
    if (facts["int8_error"].is_null()) return;

    const double tolerance = facts["int8_error"];
    const Recipe u55{.target = "ethos-u55-128", .precision = schemes::a8w8};
    const Recipe u85{
        .target = "ethos-u85-256", .precision = schemes::a8w8, .dimOrder = last, .integerIo = true};
    const Plan onU55 = check(model, u55, tolerance);
    expectReason(onU55, Where::U55);
    const Plan onU85 = check(model, u85, tolerance);
    expectReason(onU85, Where::U85);
    const bool even = hashOf(GetParam()) % 2 == 0;
    const Recipe wide{.target = even ? u55.target : u85.target,
                      .precision = schemes::a16w8,
                      .dimOrder = even ? last : DimOrder::Contiguous};
    check(model, wide, tolerance);
}

INSTANTIATE_TEST_SUITE_P(Cases, OnArm, testing::ValuesIn(caseNames()),
                         [](const auto& info) { return info.param; });

/// LOWERDECK_ETHOS_U keeps a long trial to one series: "ethos-u85".
void toArm(Recipe& recipe, unsigned seed) {
    recipe.runtime = Recipe{}.runtime;
    const char* only = std::getenv("LOWERDECK_ETHOS_U");
    if (only == nullptr && recipe.precision == schemes::fp32 && seed % 2 == 0) {
        recipe.target = "tosa";
        return;
    }
    std::vector<std::string> targets;
    for (const Target& target : ethos_u::family().targets) {
        if (only == nullptr || target.name.starts_with(only)) targets.push_back(target.name);
    }
    recipe.target = targets.at(seed / 3 % targets.size());
    recipe.precision = seed % 3 == 0 ? schemes::a16w8 : schemes::a8w8;
    for (Rule& rule : recipe.rules) {
        if (seed % 3 == 1 && rule.precision) rule.precision = schemes::a16w8;
    }
}

TEST(RandomGraphsOnArm, AgreeWithLibTorchAndPassVela) {
    VelaBatch forVela;
    std::string label;
    checkRandomGraphs({.count = 300,
                       .adjust =
                           [&](Recipe& recipe, unsigned seed) {
                               toArm(recipe, seed);
                               label = fmt::format("seed {}", seed);
                           },
                       .inspect = [&](const Plan& plan,
                                      const Recipe& recipe) { forVela.add(label, plan, recipe); }});
    forVela.expectAllCompile();
}

}  // namespace
}  // namespace lowerdeck::test
