#include "app/workbench/recipes/target_edits.h"

#include <gmock/gmock.h>

#include "tests/support/results.h"

namespace lowerdeck {
namespace {

using test::must;

/// With every option set, and a rule for every precision.
Recipe fullRecipe(const Target& target, QuantScheme precision) {
    Recipe recipe{.target = target.name, .precision = precision};
    for (const QuantScheme each : target.precisions) recipe.rules.push_back({"x", {}, each});
    for (const TargetOption& option : target.options) {
        recipe.options[option.name] = option.choices.empty() ? "text" : option.choices.back();
    }
    return recipe;
}

TEST(TargetEdits, LeaveTheRecipeValidBetweenAnyTwoTargets) {
    for (const Target& from : targets()) {
        for (const QuantScheme precision : from.precisions) {
            for (const Target& to : targets()) {
                const Recipe recipe = withTarget(fullRecipe(from, precision), to, {});
                EXPECT_EQ(recipe.target, to.name);
                EXPECT_TRUE(checkSettings(to, recipe)) << from.name << " to " << to.name;
                EXPECT_THAT(to.precisions, testing::Contains(recipe.precision));
            }
        }
    }
}

TEST(TargetEdits, KeepWhatASiblingUnderstands) {
    const Recipe before = fullRecipe(*must(findTarget("ethos-u55-128")), schemes::a16w8);
    Recipe after = withTarget(before, *must(findTarget("ethos-u55-256")), {});
    after.target = before.target;
    EXPECT_EQ(after, before);
}

TEST(TargetEdits, LeaveAModelThatIsAlreadyQuantizedAlone) {
    Model model;
    model.graph.nodes.push_back({.op = FakeQuantize{}});
    const Target& npu = *must(findTarget("ethos-u55-128"));
    EXPECT_EQ(withTarget({}, npu, model).precision, schemes::fp32);
    EXPECT_EQ(withTarget({}, npu, {}).precision, schemes::a8w8);
}

}  // namespace
}  // namespace lowerdeck
