// Every test model meets both CPU targets in every dim order and precision on the real runtime: it
// agrees with eager PyTorch, or is refused with the expected reason.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "compiler_core/import/import.h"
#include "tests/compiler_core/harness/harness.h"
#include "tests/support/parse_graph.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

std::vector<Recipe> everyRecipe(QuantScheme precision) {
    std::vector<Recipe> recipes;
    for (const char* target : {"xnnpack", "cpu"}) {
        for (const DimOrder order : {DimOrder::Contiguous, DimOrder::ChannelsLast}) {
            recipes.push_back({.target = target, .precision = precision, .dimOrder = order});
            if (precision == schemes::fp32) continue;
            recipes.push_back(recipes.back());
            recipes.back().integerIo = true;
        }
    }
    return recipes;
}

void expectAgreement(const Case& model, const Recipe& recipe, double tolerance) {
    const Plan plan = must(planFor(model.model, recipe, model.inputs));
    SCOPED_TRACE(recipe.target + " for " + recipe.runtime + "\n" +
                 printGraph(plan.graph, {.elements = false}));
    const Samples outputs = execute(plan, model.inputs, runtime(recipe.runtime));
    EXPECT_LE(worstError(outputs, model.expected), tolerance);
}

class EveryModel : public testing::TestWithParam<std::string> {};

TEST_P(EveryModel, AgreesWithPyTorchOrIsRefused) {
    const Path folder = casesFolder() / GetParam();
    const auto facts = nlohmann::json::parse(must(readFile(folder / "case.json")).text());
    if (const std::string reason = facts["refused"]; !reason.empty()) {
        const Result<Model> model = importModel(folder / "model.pt2");
        EXPECT_THAT(model ? errorOf(planFor(*model, {})) : errorOf(model), HasSubstr(reason));
        return;
    }
    const Case model = loadCase(folder);
    EXPECT_LE(worstError(interpret(model.model.graph, model.inputs), model.expected),
              facts["float_error"]);
    const std::string text = printGraph(model.model.graph);
    EXPECT_EQ(printGraph(must(parseGraph(text))), text);

    const Plan delegated = must(planFor(model.model, {}));
    if (const std::string reason = facts["on_cpu"]; reason.empty()) {
        EXPECT_EQ(refusalsIn(delegated), "");
        EXPECT_LE(delegated.partitions.size(), 1);
    } else if (reason != "*") {
        EXPECT_THAT(refusalsIn(delegated), HasSubstr(reason));
    }

    for (const Recipe& recipe : everyRecipe(schemes::fp32))
        expectAgreement(model, recipe, facts["float_error"]);
    expectAgreement(model, {.runtime = "1.5.1"}, facts["float_error"]);
    if (facts["int8_error"].is_null()) return;
    for (const Recipe& recipe : everyRecipe(schemes::a8w8))
        expectAgreement(model, recipe, facts["int8_error"]);
}

INSTANTIATE_TEST_SUITE_P(Cases, EveryModel, testing::ValuesIn(caseNames()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace lowerdeck::test
