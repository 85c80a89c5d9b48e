#include "compiler_core/backends/neutron/kernel_calls.h"

#include <gmock/gmock.h>

#include "compiler_core/base/text.h"
#include "compiler_core/inspect/profile.h"

namespace lowerdeck::neutron {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::nullopt_t none = std::nullopt;

const TfliteFile source{.operators = {{"PAD", {{"input.0"}}, {{"conv.1"}}},
                                      {"CONV_2D", {{"conv.1"}}, {{"conv.2"}}},
                                      {"CONV_2D", {{"conv.2"}}, {{"conv_1.3"}}},
                                      {"MEAN", {{"conv_1.3"}}, {{"mean.4"}}},
                                      {"FULLY_CONNECTED", {{"mean.4"}}, {{"linear.5"}}},
                                      {"RESHAPE", {{"linear.5"}}, {{"view.6"}}}}};

/// The pad is fused, the mean's result is renamed, and the last layer takes two groups.
std::string logWith(std::string_view calls) {
    const std::vector<std::array<const char*, 3>> groups{{"Pad\n Conv", "input.0", "conv.2"},
                                                         {"Conv", "conv.2", "conv_1.3"},
                                                         {"Pool", "conv_1.3", "newOut"},
                                                         {"Widen", "newOut", "mean.4/pad"},
                                                         {"Dense", "mean.4/pad", "view.6"}};
    std::string kernels = "Graphs:\n== Extract Graphs ==\nNeutronGraph \"subgraph_9\":\n";
    std::string tensors = "Graphs:\n";
    int number = 0;
    for (const auto& [names, input, output] : groups) {
        kernels +=
            fmt::format(" NeutronOperator \"subgraph_{}\":\n Operators:\n X\n Kernels:\n {}\n",
                        ++number, names);
        tensors += fmt::format(
            "Name: subgraph_{}\n Inputs:\n [0]: {}\n Outputs:\n [0]: {}\n Tensors:\n"
            " Inputs:\n [0]: inner\n Outputs:\n [0]: inner\n",
            number, input, output);
    }
    kernels += "== Generate ==\n";
    for (const std::string_view call : split(calls, ' ')) {
        if (!call.empty()) kernels += fmt::format(" 0x10 CALLARGS {} @() {{ a: (1) }}\n", call);
    }
    return kernels + tensors;
}

auto ownersOf(std::string_view calls) {
    return operatorsOfKernelCalls(logWith(calls), source);
}

TEST(NeutronKernelCalls, FollowFusedRenamedAndSplitOperators) {
    EXPECT_THAT(ownersOf("Pad Conv Conv Pool Widen Dense"), ElementsAre(1, 1, 2, 3, 4, 4));
    EXPECT_THAT(ownersOf(""), ElementsAre(1, 1, 2, 3, 4, 4));
}

TEST(NeutronKernelCalls, TieRepeatsOnlyWhereTheyAreBeyondDoubt) {
    EXPECT_THAT(ownersOf("Copy Pad Conv Conv Pool Pool Widen Dense"),
                ElementsAre(none, 1, 1, 2, 3, 3, 4, 4));
    EXPECT_THAT(ownersOf("Pad Conv Conv Conv Pool Widen Dense"),
                ElementsAre(1, none, none, none, 3, 4, 4));
}

TEST(NeutronKernelCalls, TieNothingWhenTheTextDoesNotAddUp) {
    EXPECT_THAT(ownersOf("Pad Conv Pool Widen Dense"), IsEmpty());
    EXPECT_THAT(ownersOf("Pad Conv Conv Pool Widen Dense Pool"), IsEmpty());
    EXPECT_THAT(operatorsOfKernelCalls("Conversion done\n", source), IsEmpty());
}

TEST(NeutronKernelCalls, AnEventMatchesOnlyItsWholeNumber) {
    const std::vector<TimedStep> steps{{"operator 12"}, {"operator 13"}};
    const std::vector<DelegateOperator> operators{{0, {"operator 1"}}, {1, {"operator 13"}}};
    EXPECT_THAT(alignSteps(steps, operators), ElementsAre(none, 1));
}

}  // namespace
}  // namespace lowerdeck::neutron
