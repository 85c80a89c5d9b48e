#include <gmock/gmock.h>

#include <set>

#include "compiler_core/passes/passes.h"
#include "compiler_core/passes/remedies/remedies.h"
#include "tests/compiler_core/passes/expect_rewrite.h"
#include "tests/support/parse_graph.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;

/// Drops an absolute value whose every use is a cosine.
std::optional<ValueId> dropAbsBeforeCos(const Node& node, Rewriter& rewriter) {
    const auto isCos = [](const Rewriter::Use& use) { return nameOf(use.op) == "cos"; };
    const std::vector<Rewriter::Use> uses = rewriter.usesOfResult();
    if (nameOf(node.op) != "abs" || uses.empty() || !std::ranges::all_of(uses, isCos)) return {};
    return node.input();
}

TEST(Rewriter, ShowsARewriteTheUsersOfItsNode) {
    const std::string cosines = "%a = abs %x\n %c = cos %a\n %d = cos %a\n";
    expectRewrite(dropAbsBeforeCos, cosines + "%y = add %c %d",
                  "%c = cos %x\n %d = cos %x\n %y = add %c %d");
    expectUnchanged(dropAbsBeforeCos, cosines + "%s = sin %a\n return %c %d %s");
}

TEST(Rewriter, ListsAValuesUsesAcrossEarlierReplacements) {
    // By the time of `tanh`, the reshape is %x itself and the two clamps are one.
    const Graph graph = must(parseGraph(layerInputs + R"(%r = reshape %x {shape=[1,2,4,4]}
                                                         %a = clamp %x {range=[0,6]}
                                                         %c = clamp %a {range=[0,1]}
                                                         %t = tanh %r
                                                         %m = mul %r %r
                                                         %s = sub %c %x
                                                         return %t %m %s)"));
    static std::vector<std::string> seen;
    seen.clear();
    const auto record = [](const Node& node, Rewriter& rewriter) -> std::optional<ValueId> {
        if (node.has(OpTrait::Elementwise)) rewriter.uses(node.input());  // the index then grows
        if (nameOf(node.op) != "tanh") return {};
        for (const Rewriter::Use& use : rewriter.uses(node.input()))
            seen.push_back(fmt::format("{} {}", nameOf(use.op), use.operand));
        return {};
    };
    const std::array rewrites{Rewrite{"record", record}, Rewrite{"drop", removeIdentities},
                              Rewrite{"fuse", fuseClamps}};
    ConstantCache cache;
    EXPECT_THAT(Rewriter::sweep(graph, rewrites, {}, cache).replaced, ElementsAre(3, 5));
    EXPECT_THAT(seen, ElementsAre("clamp 0", "sub 1", "tanh 0", "mul 0", "mul 1"));
}

TEST(Rewriter, NamesTheRewriteThatMakesAnInvalidGraph) {
    const Graph graph = must(parseGraph(layerInputs + "%y = tanh %x"));
    const auto messageOf = [&](Rewrite::Function function) {
        ConstantCache cache;
        return Rewriter::run(graph, std::array{Rewrite{"faulty", function}}, {}, cache)
            .error()
            .message();
    };
    EXPECT_EQ(messageOf([](const Node& node, Rewriter& rewriter) {
                  return std::optional(rewriter.emit(Binary{}, {node.input()}));
              }),
              "the rewrite faulty went wrong: it takes 2 inputs, not 1");
    EXPECT_EQ(messageOf([](const Node& node, Rewriter& rewriter) {
                  return std::optional(rewriter.reshape(node.input(), {32}));
              }),
              "the rewrite faulty went wrong: its result is float32[32], not float32[1,2,4,4]");
}

TEST(Rewriter, EveryRewriteHasANameOfItsOwn) {
    std::set<std::string_view> names;
    for (const Rewrite& rewrite : canonicalRewrites) names.insert(rewrite.name);
    for (const char* name : remedyNames) {
        EXPECT_EQ(rewriteFor(must(remedyNamed(name))).name, name);
        names.insert(name);
    }
    EXPECT_EQ(names.size(), canonicalRewrites.size() + remedyNames.size());
}

}  // namespace
}  // namespace lowerdeck::test
