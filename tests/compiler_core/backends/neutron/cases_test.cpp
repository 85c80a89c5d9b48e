// Every test model, and random graphs, on LiteRT's reference kernels inside the real runtime.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler_core/import/import.h"
#include "compiler_core/ir/text.h"
#include "tests/compiler_core/backends/neutron/support.h"
#include "tests/compiler_core/harness/random_check.h"

namespace lowerdeck::test {
namespace {

/// What cases.json expects of a model on Neutron, or else `otherwise`.
template <typename Value>
Value expectation(const char* table, const std::string& name, const Value& otherwise) {
    static const auto tables = nlohmann::json::parse(
        must(readFile(sourceDir() / "tests/compiler_core/backends/neutron/cases.json")).text(),
        nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    const nlohmann::json& entries = tables.at(table);
    return entries.value(name, entries.value(name.substr(0, name.rfind("_decomposed")), otherwise));
}

/// NXP's converter would reduce such a partition to nothing, and then fail.
void expectNoIdlePartition(const Plan& plan) {
    for (const DelegateCall* call : callsOf(plan)) {
        const neutron::TfliteFile file = tfliteOf(*call);
        EXPECT_LT(std::ranges::count(file.operators, "RESHAPE", &neutron::FileOperator::code),
                  std::ssize(file.operators));
    }
}

class EveryModel : public testing::TestWithParam<std::string> {};

TEST_P(EveryModel, AgreesWithPyTorchOrStaysOnTheCpuForItsReason) {
    const auto facts =
        nlohmann::json::parse(must(readFile(casesFolder() / GetParam() / "case.json")).text());
    if (const std::string reason = facts["refused"]; !reason.empty()) {
        const Result<Model> model = importModel(casesFolder() / GetParam() / "model.pt2");
        EXPECT_THAT(model ? errorOf(planFor(*model, {.target = "imxrt700"})) : errorOf(model),
                    testing::HasSubstr(reason));
        return;
    }
    const Case model = loadCase(GetParam());
    const auto reason = expectation<std::string>("on_cpu", GetParam(), "");
    for (const DimOrder order : {DimOrder::Contiguous, DimOrder::ChannelsLast}) {
        for (const bool integerIo : {false, true}) {
            // Where rounding flips the answer, the files must still load and run.
            const bool comparable = !facts["int8_error"].is_null();
            if (integerIo && !comparable) continue;
            const Recipe recipe = rt700(order, integerIo);
            const Plan plan = must(planFor(model.model, recipe, model.inputs));
            SCOPED_TRACE(printGraph(plan.graph, {.elements = false}));
            expectNoIdlePartition(plan);
            const std::string refusals = refusalsOfOperators(plan);
            if (reason.empty()) {
                EXPECT_EQ(refusals, "");
                EXPECT_LE(plan.partitions.size(), 1);
            }
            EXPECT_THAT(refusals, testing::HasSubstr(reason));
            const Samples outputs = execute(plan, recipe, model.inputs);
            if (!comparable) continue;
            EXPECT_LE(worstError(outputs, model.expected),
                      expectation<double>("int8_error", GetParam(), facts["int8_error"]))
                << "simulated by LibTorch, the error is "
                << worstError(interpret(plan.graph, model.inputs), model.expected);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(NeutronCases, EveryModel, testing::ValuesIn(caseNames()),
                         [](const auto& info) { return info.param; });

TEST(NeutronRandomGraphs, AgreeWithLibTorchOnLiteRt) {
    std::size_t partitions = 0;
    checkRandomGraphs({.count = 400,
                       .adjust =
                           [](Recipe& recipe, unsigned seed) {
                               recipe.target = "imxrt700";
                               if (seed % 8 != 0) recipe.precision = schemes::a8w8;
                           },
                       .inspect =
                           [&](const Plan& plan, const Recipe& /*recipe*/) {
                               expectNoIdlePartition(plan);
                               partitions += plan.partitions.size();
                           }});
    EXPECT_GT(partitions, 0);
    RecordProperty("partitions", static_cast<int>(partitions));
}

}  // namespace
}  // namespace lowerdeck::test
