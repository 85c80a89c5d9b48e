#include <gmock/gmock.h>

#include "compiler_core/ir/use_index.h"
#include "tests/support/parse_graph.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

/// One of each operator, and of each member of a family.
template <std::size_t... Index>
std::vector<Op> everyOperator(std::index_sequence<Index...> /*indices*/) {
    std::vector<Op> all;
    const auto add = [&]<typename Kind>(const Kind& op) {
        if constexpr (requires { Kind::names; }) {
            for (const char* name : Kind::names) all.emplace_back(Kind{*kindNamed<Kind>(name)});
        } else {
            all.emplace_back(op);
        }
    };
    (add(std::variant_alternative_t<Index, Op>{}), ...);
    return all;
}

TEST(OpTraits, AgreeWithEachOtherAndWithTheOperands) {
    using enum OpTrait;
    for (const Op& op : everyOperator(std::make_index_sequence<std::variant_size_v<Op>>())) {
        SCOPED_TRACE(nameOf(op));
        const Node node{op};
        const auto names = operandNames(op);
        EXPECT_EQ(node.has(Affine), std::ranges::equal(names, operands::affine));
        EXPECT_TRUE(!node.has(Rearrangement) || node.has(View));
        EXPECT_TRUE(!node.has(View) || (node.has(Movement) && names.size() == 1));
        EXPECT_FALSE(node.has(Movement) && node.has(Elementwise | Window | Contraction));
        EXPECT_TRUE(!node.has(Source) || traitsOfOp(op) == Source);
        if (names.empty()) continue;
        EXPECT_EQ(infer(op, {}).error().message(),
                  fmt::format("it takes {} inputs, not 0", names.size()));
    }
}

TEST(OpTraits, FollowAttributes) {
    EXPECT_TRUE(Node{Pad{}}.has(OpTrait::CommutesWithScaling));
    EXPECT_FALSE(Node{Pad{.value = 1}}.has(OpTrait::CommutesWithScaling));
    EXPECT_TRUE(Node{Reduce{Reduce::Kind::Max}}.has(OpTrait::Selection));
    EXPECT_FALSE(Node{Reduce{Reduce::Kind::Sum}}.has(OpTrait::Selection));
}

TEST(UseIndex, ListsEveryReadInOrder) {
    const UseIndex index(must(parseGraph(R"(%x = input : float32[2]
                                            %a = mul %x %x
                                            %b = abs %a
                                            %c = add %b %x
                                            return %b %c)")));
    EXPECT_TRUE(std::ranges::equal(index.users(0), ValueIds{1, 1, 3}));
    EXPECT_TRUE(index.users(3).empty());
    EXPECT_EQ(index.soleUser(0), std::nullopt);
    EXPECT_EQ(index.soleUser(1), 2U);
    EXPECT_EQ(index.soleUser(2), std::nullopt) << "it is an output too";
}

}  // namespace
}  // namespace lowerdeck::test
