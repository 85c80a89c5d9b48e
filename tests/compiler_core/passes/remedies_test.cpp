#include "compiler_core/passes/remedies/remedies.h"

#include <gmock/gmock.h>

#include "tests/compiler_core/passes/expect_rewrite.h"
#include "tests/support/parse_graph.h"

namespace lowerdeck::test {
namespace {

/// Applies the remedy to the nodes that come `from it`.
Graph remedied(RemedyKind kind, const Graph& graph) {
    ConstantCache cache;
    return must(applyRemedies(graph, {.rewrites = {{"node:it", kind}}}, cache));
}

std::string operatorsIn(const Graph& graph) {
    std::string names;
    for (const Node& node : graph.nodes) {
        if (!node.isSource())
            names += fmt::format("{}{}", names.empty() ? "" : " ", nameOf(node.op));
    }
    return names;
}

void expectExactRemedy(RemedyKind kind, const std::string& text, std::string_view operators) {
    SCOPED_TRACE(text);
    const Graph graph = must(parseGraph(layerInputs + text + " from it"));
    const Graph result = remedied(kind, graph);
    EXPECT_EQ(operatorsIn(result), operators);
    EXPECT_EQ(result[result.outputs[0]].key, graph[graph.outputs[0]].key);
    EXPECT_EQ(result[result.outputs[0]].origins, graph[graph.outputs[0]].origins);
    expectSameResults(result, graph);
}

TEST(Remedies, SplitStrideSubsamplesAfterAShortStride) {
    expectExactRemedy(RemedyKind::SplitStride, "%y = conv2d %x %w %b {stride=[4,1]}",
                      "conv2d max_pool2d");
}

TEST(Remedies, SplitPaddingPutsAPadInFront) {
    expectExactRemedy(RemedyKind::SplitPadding, "%y = conv2d %x %w %b {padding=[1,0,2,1]}",
                      "pad conv2d");
}

TEST(Remedies, SplitKernelUsesSmallerWindows) {
    expectExactRemedy(RemedyKind::SplitKernel, "%y = avg_pool2d %x {kernel=[4,4], stride=[4,4]}",
                      "avg_pool2d avg_pool2d");
    expectExactRemedy(RemedyKind::SplitKernel, "%y = max_pool2d %x {kernel=[2,1], dilation=[2,1]}",
                      "slice slice maximum");
    expectExactRemedy(RemedyKind::SplitKernel,
                      "%k = constant {value=[1,2,3,4]} : float32[1,2,2,1]\n"
                      "%z = constant {value=[1]} : float32[1]\n %y = conv2d %x %k %z",
                      "slice conv2d slice conv2d add");
}

TEST(Remedies, SplitGroupsMakesALayerForEachGroup) {
    expectExactRemedy(
        RemedyKind::SplitGroups,
        "%k = constant {value=[2,3]} : float32[2,1,1,1]\n %y = conv2d %x %k %b {groups=2}",
        "slice conv2d slice conv2d concat");
}

TEST(Remedies, LowerRankMergesDimensions) {
    expectExactRemedy(RemedyKind::LowerRank,
                      "%v = input : float32[2,2,3,2,2]\n %y = softmax %v {dim=2}",
                      "reshape softmax reshape");
}

TEST(Remedies, SliceTransposeMovesAPartAtATime) {
    expectExactRemedy(RemedyKind::SliceTranspose, "%y = permute %x {order=[0,3,1,2]}",
                      "slice permute slice permute concat");
}

TEST(Remedies, AnApproximationGivesNewKeysOnlyToWhatFollowsIt) {
    const Graph graph =
        must(parseGraph(layerInputs + "%a = abs %x\n %s = silu %a from it\n %y = neg %s"));
    const Graph result = remedied(RemedyKind::CheaperActivation, graph);
    ASSERT_EQ(operatorsIn(result), "abs hardswish neg");
    EXPECT_EQ(result.nodes.end()[-3].key, graph.nodes.end()[-3].key);
    EXPECT_NE(result.nodes.end()[-2].key, graph.nodes.end()[-2].key);
    EXPECT_NE(result.nodes.back().key, graph.nodes.back().key);
}

TEST(Remedies, ApplyOnlyToMatchedNodesThatTheySuit) {
    const Graph graph = must(parseGraph(layerInputs + R"(%a = resize_bilinear %x {size=[8,8]}
                                                         %c = resize_bilinear %a {size=[9,9]} from it
                                                         %y = abs %c from it)"));
    EXPECT_EQ(operatorsIn(remedied(RemedyKind::CheaperResize, graph)),
              "resize_bilinear resize_nearest abs");
    ConstantCache cache;
    EXPECT_THAT(suitedBy(RemedyKind::CheaperResize, graph, {5, 4}, cache), testing::ElementsAre(4));
    const Recipe unsuited{.rewrites = {{"node:it", RemedyKind::SplitGroups}}};
    EXPECT_EQ(applyRemedies(graph, unsuited, cache).error().message(),
              "the rewrite split-groups suits nothing that 'node:it' matches");
}

}  // namespace
}  // namespace lowerdeck::test
