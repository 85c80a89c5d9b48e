// Every test model, and random graphs, on LiteRT's reference kernels inside the real runtime.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler_core/import/import.h"
#include "compiler_core/ir/text.h"
#include "tests/compiler_core/backends/neutron/support.h"
#include "tests/compiler_core/harness/random_check.h"

namespace lowerdeck::test {
namespace {

/// Part of the reason why some node stays on the CPU. Every other model is one partition.
const std::map<std::string, std::string> reasons{
};

/// Where Neutron's rules cost more accuracy than the model's own tolerance allows.
const std::map<std::string, double> tolerances{
};

template <typename Value>
Value entryFor(const std::map<std::string, Value>& table, const std::string& name, Value otherwise) {
    const auto found = table.find(name.substr(0, name.rfind("_decomposed")));
    return found == table.end() ? otherwise : found->second;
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
    const auto reason = entryFor<std::string>(reasons, GetParam(), "");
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
                      entryFor<double>(tolerances, GetParam(), facts["int8_error"]));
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
                               if (seed % 8 != 0) recipe.precision = Precision::Int8;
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
