#include "app/workbench/tuning/tune.h"

#include <gmock/gmock.h>

#include "tests/app/sample.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

TEST(TuneRecipe, EditsAfterRefiningDoNoSlowWork) {
    Builder builder({sampleFile("fashion.pt2")});
    const Recipe plain{.precision = schemes::a8w8,
                       .calibration = DataSource{sampleFile("calibration.npz"), {}, 40}};
    const Recipe refined = must(refineRecipe(builder, plain, {}, {})).recipe;
    const BuildPtr first = must(builder.build(refined));
    ASSERT_NE(first->model->tuning, nullptr);

    Recipe edited = refined;
    edited.ranges = RangeMethod::Percentile;
    edited.rules.push_back({.match = "kind:relu", .delegate = false});
    const Progress watched{{}, [](std::string_view step, auto, auto) { ADD_FAILURE() << step; }};
    const BuildPtr second = must(builder.place(edited, watched));
    EXPECT_EQ(second->model, first->model);
    EXPECT_EQ(second->statistics, first->statistics);
    EXPECT_EQ(must(builder.place(plain, watched))->model->tuning, nullptr);

    edited.precision = schemes::fp32;
    edited.rules.clear();
    EXPECT_EQ(Bytes::join(must(builder.build(edited))->program.pieces),
              Bytes::join(must(builder.build({}))->program.pieces));
}

}  // namespace
}  // namespace lowerdeck::test
