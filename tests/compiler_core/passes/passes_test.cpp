#include "compiler_core/passes/passes.h"

#include <gtest/gtest.h>

#include "tests/compiler_core/passes/expect_rewrite.h"

namespace lowerdeck::test {
namespace {

TEST(RemoveIdentities, DropsWhatChangesNothing) {
    expectRewrite(removeIdentities, R"(%one = constant {value=[1]} : float32[1,2,1,1]
                                       %a = mul %one %x
                                       %c = permute %a {order=[0,1,2,3]}
                                       %d = mean %c {dims=[0]})",
                  "return %x");
    expectUnchanged(removeIdentities, "%a = permute %x {order=[0,1,3,2]}");
    expectUnchanged(removeIdentities,
                    "%zero = constant {value=[0]} : float32[3,1,1,1]\n %a = add %x %zero");
}

TEST(MergeMovements, ComposesNeighboursOfOneKind) {
    expectRewrite(mergeMovements, R"(%a = permute %x {order=[0,2,3,1]} from p
                                     %c = permute %a {order=[0,1,3,2]} from q)",
                  "%c = permute %x {order=[0,2,1,3]} from q p");
    expectRewrite(mergeMovements, R"(%a = slice %x {begin=[0,0,1,0], size=[1,2,3,4]}
                                     %c = slice %a {begin=[0,1,1,0], size=[1,1,2,4]})",
                  "%c = slice %x {begin=[0,1,2,0], size=[1,1,2,4]}");
    expectRewrite(mergeMovements, "%a = permute %x {order=[1,0,2,3]}",
                  "%a = reshape %x {shape=[2,1,4,4]}");
}

TEST(FoldFlatten, PermutesTheWeightsInsteadOfTheFeatureMap) {
    const std::string pooled = R"(%p = max_pool2d %x {kernel=[4,2], stride=[4,2]}
                                  %z = constant {value=[0]} : float32[1]
                                 )";
    expectRewrite(foldFlatten, pooled + R"(%f = reshape %p {shape=[1,4]} from flatten
                                           %m = constant {value=[1,2,3,4]} : float32[1,4]
                                           %y = linear %f %m %z)",
                  pooled + R"(%m = constant {value=[1,3,2,4]} : float32[1,4]
                              %q = permute %p {order=[0,2,3,1]} from flatten
                              %f = reshape %q {shape=[1,4]} from flatten
                              %y = linear %f %m %z)");
    // Rows that are not whole images, and an image that no convolution or pool made.
    expectUnchanged(foldFlatten, pooled + R"(%f = reshape %p {shape=[2,2]}
                                             %m = constant {value=[1,2]} : float32[1,2]
                                             %y = linear %f %m %z)");
    expectUnchanged(foldFlatten, pooled + R"(%s = slice %x {begin=[0,0,0,0], size=[1,2,1,2]}
                                             %f = reshape %s {shape=[1,4]}
                                             %m = constant {value=[1,2,3,4]} : float32[1,4]
                                             %y = linear %f %m %z)");
}

TEST(DropExpands, LeavesBroadcastingToTheOperator) {
    const std::string expanded = "%m = mean %x {dims=[3]}\n %e = expand %m {shape=[1,2,4,4]}\n";
    expectRewrite(dropExpands, expanded + "%y = sub %x %e", expanded + "%y = sub %x %m");
    expectUnchanged(dropExpands, expanded + "%y = sub %m %e");
}

TEST(SinkMovements, CancelsTransposesAroundElementwiseOperators) {
    expectRewrite(canonicalRewrites, R"(%a = permute %x {order=[0,2,3,1]}
                                        %k = constant {value=[2,3]} : float32[1,1,1,2]
                                        %c = mul %a %k
                                        %d = tanh %c
                                        %e = permute %d {order=[0,3,1,2]})",
                  R"(%k = constant {value=[2,3]} : float32[1,2,1,1]
                     %c = mul %x %k
                     %d = tanh %c)");
    expectUnchanged(sinkMovements, R"(%a = reshape %x {shape=[4,8]}
                                      %k = constant {value=[1,2,3,4]} : float32[4,1]
                                      %c = mul %a %k)");
}

TEST(PoolToMean, TakesOnlyAPoolOverTheWholeInput) {
    expectRewrite(poolToMean, "%y = avg_pool2d %x {kernel=[4,4]}", "%y = mean %x {dims=[2,3]}");
    expectUnchanged(poolToMean, "%y = avg_pool2d %x {kernel=[3,4], stride=[3,4]}");
}

TEST(FoldPads, GivesTheConvolutionFourSidedPadding) {
    expectRewrite(foldPads, R"(%p = pad %x {before=[0,0,0,1], after=[0,0,2,0]} from pad
                               %y = conv2d %p %w %b {padding=[1,1,1,1]} from conv)",
                  "%y = conv2d %x %w %b {padding=[1,2,3,1]} from conv pad");
    expectUnchanged(
        foldPads,
        "%p = pad %x {before=[0,0,1,1], after=[0,0,1,1], value=2.0}\n %y = conv2d %p %w %b");
    expectUnchanged(
        foldPads,
        "%p = pad %x {before=[0,0,1,1], after=[0,0,1,1]}\n %y = max_pool2d %p {kernel=[2,2]}");
}

TEST(FoldPads, GivesAMaxPoolPaddingOfMinusInfinity) {
    const std::string padded = "%p = pad %x {before=[0,0,1,1], after=[0,0,0,0], value=-inf}\n";
    expectRewrite(foldPads, padded + "%y = max_pool2d %p {kernel=[2,2]}",
                  "%y = max_pool2d %x {kernel=[2,2], padding=[1,1,0,0]}");
}

TEST(FoldPads, LeavesAveragePoolsAndPaddedChannelsAlone) {
    expectUnchanged(foldPads, R"(%p = pad %x {before=[0,0,1,1], after=[0,0,1,1]}
                                 %y = avg_pool2d %p {kernel=[2,2]})");
    expectUnchanged(foldPads, R"(%s = slice %x {begin=[0,0,0,0], size=[1,1,4,4]}
                                 %p = pad %s {before=[0,1,0,0], after=[0,0,0,0]}
                                 %y = conv2d %p %w %b)");
}

TEST(FoldAffine, PutsScaleAndShiftIntoTheLayer) {
    const std::string scaled = R"(%c = conv2d %x %w %b from conv
                                  %k = constant {value=[2,-1]} : float32[1,2,1,1]
                                  %m = mul %c %k from norm
                                  %y = add %k %m from norm
                                  )";
    expectRewrite(foldAffine, scaled, R"(%v = constant {value=[2,4,3,-4]} : float32[2,2,1,1]
                                         %a = constant {value=[4,0]} : float32[2]
                                         %y = conv2d %x %v %a from conv norm)");
    expectUnchanged(foldAffine, scaled + "return %y %c");
    expectUnchanged(foldAffine, R"(%c = conv2d %x %w %b {clamp=[0,6]}
                                   %k = constant {value=[2,-1]} : float32[1,2,1,1]
                                   %y = mul %c %k)");
}

TEST(FoldSubsampling, StridesTheConvolution) {
    expectRewrite(foldSubsampling, "%c = conv2d %x %w %b\n %y = max_pool2d %c {stride=[3,2]}",
                  "%y = conv2d %x %w %b {stride=[3,2]}");
}

TEST(FuseClamps, KeepsTheTighterBounds) {
    expectRewrite(fuseClamps, "%a = clamp %x {range=[0,6]}\n %y = clamp %a {range=[-1,0.5]}",
                  "%y = clamp %x {range=[0,0.5]}");
    expectUnchanged(fuseClamps, "%a = add %x %x\n %y = clamp %a {range=[0,inf]}\n return %a %y");
}

TEST(Fusion, SparesANodeThatTheRecipeSinglesOut) {
    const std::string apart =
        "%c = conv2d %x %w %b from conv\n %y = clamp %c {range=[0,inf]} from relu";
    const std::string fused = "%y = conv2d %x %w %b {clamp=[0,inf]} from conv relu";
    expectRewrite(canonicalRewrites, apart, apart, {.rules = {{"relu", false}}});
    expectRewrite(canonicalRewrites, apart, fused, {.rules = {{"conv", false}}});
}

TEST(Fusion, KeepsTheKeyOfTheValueThatItReplaces) {
    const Model model =
        modelOf(layerInputs + "%c = conv2d %x %w %b\n %y = clamp %c {range=[0,inf]}");
    const Graph simplified = must(simplify(model, {}));
    ASSERT_TRUE(simplified.nodes.back().is<Conv2d>());
    EXPECT_EQ(simplified.nodes.back().key, model.graph.nodes.back().key);
}

}  // namespace
}  // namespace lowerdeck::test
