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
    const auto isCos = [](const Node* user) { return nameOf(user->op) == "cos"; };
    const std::vector<const Node*> users = rewriter.usersOfResult();
    if (nameOf(node.op) != "abs" || users.empty() || !std::ranges::all_of(users, isCos)) return {};
    return node.input();
}

TEST(Rewriter, ShowsARewriteTheUsersOfItsNode) {
    const std::string cosines = "%a = abs %x\n %c = cos %a\n %d = cos %a\n";
    expectRewrite(dropAbsBeforeCos, cosines + "%y = add %c %d",
                  "%c = cos %x\n %d = cos %x\n %y = add %c %d");
    expectUnchanged(dropAbsBeforeCos, cosines + "%s = sin %a\n return %c %d %s");
}

TEST(Rewriter, ShowsARewriteTheOtherUsersOfItsInput) {
    const Graph graph = must(parseGraph(layerInputs + R"(%t = tanh %x
                                                         %m = mul %x %x
                                                         %s = sub %m %t
                                                         return %s)"));
    static std::vector<std::string_view> seen;
    seen.clear();
    const auto record = [](const Node& node, Rewriter& rewriter) -> std::optional<ValueId> {
        if (nameOf(node.op) != "tanh") return {};
        for (const Node* user : rewriter.usersOfInput(operands::input))
            seen.push_back(nameOf(user->op));
        return {};
    };
    ConstantCache cache;
    Rewriter::sweep(graph, std::array{Rewrite{"record", record}}, {}, cache);
    EXPECT_THAT(seen, ElementsAre("tanh", "mul", "mul"));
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
