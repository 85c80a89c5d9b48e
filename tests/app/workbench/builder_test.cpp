#include "compiler_core/builder/builder.h"

#include <gmock/gmock.h>

#include <fstream>
#include <future>

#include "tests/app/sample.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Recipe int8On(const std::string& data, std::int64_t limit = 16) {
    return {.precision = schemes::a8w8,
            .calibration = DataSource{.location = data, .limit = limit}};
}

class BuilderTest : public testing::Test {
protected:
    Builder builder{{sampleFile("fashion.pt2")}};
    Recipe recipe = int8On(sampleFile("calibration.npz"));
};

TEST_F(BuilderTest, ImportsAndCalibratesOnce) {
    const BuildPtr first = must(builder.build(recipe));
    EXPECT_EQ(first->statistics->samples, 16);
    EXPECT_EQ(must(builder.build({}))->statistics->samples, 0);
    EXPECT_EQ(must(builder.build(int8On(sampleFile("test.npz"), 20)))->statistics->samples, 20);

    recipe.rules = {{.match = "conv2d_3", .delegate = false}};
    const BuildPtr edited = must(builder.build(recipe));
    EXPECT_EQ(edited->model, first->model);
    EXPECT_EQ(edited->statistics, first->statistics);
    EXPECT_GT(edited->plan.partitions.size(), first->plan.partitions.size());
}

TEST_F(BuilderTest, GivesTheSameBytesWhateverCameBefore) {
    must(builder.build(recipe));
    // Each splits a fused node, and so needs a range that there was no call for so far.
    for (const char* name : {"relu_1", "batch_norm_4", "batch_norm_1", "batch_norm_7"}) {
        recipe.rules = {{.match = name, .delegate = false}};
        Builder fresh(builder.source());
        EXPECT_EQ(Bytes::join(must(builder.build(recipe))->program.pieces).hash(),
                  Bytes::join(must(fresh.build(recipe))->program.pieces).hash())
            << name;
    }
}

TEST_F(BuilderTest, SharesTheWorkBetweenThreads) {
    auto other = std::async(std::launch::async, [&] { return must(builder.build(recipe)); });
    const BuildPtr mine = must(builder.build(recipe));
    EXPECT_EQ(other.get()->statistics, mine->statistics);
}

TEST_F(BuilderTest, ReadsRewrittenCalibrationDataAgain) {
    const TemporaryFolder folder;
    recipe = int8On(folder / "x.npy");
    writeNpy(folder / "x.npy", Tensor::zeros(DType::Float32, {2, 1, 28, 28}));
    const BuildPtr first = must(builder.build(recipe));
    EXPECT_EQ(first->statistics->samples, 2);

    writeNpy(folder / "x.npy", Tensor::zeros(DType::Float32, {3, 1, 28, 28}));
    EXPECT_EQ(must(builder.build(recipe))->statistics->samples, 3);
}

TEST_F(BuilderTest, FollowsTheFilesInACalibrationFolder) {
    const TemporaryFolder folder;
    const auto write = [&](const std::string& name, float value) {
        const std::vector<float> values(28 * 28, value);
        std::ofstream(folder / name, std::ios::binary)  // in place
            .write(reinterpret_cast<const char*>(values.data()), std::ssize(values) * sizeof value);
    };
    const auto programOf = [&](Builder& from) {
        return Bytes::join(must(from.build(recipe))->program.pieces).hash();
    };
    write("0.bin", 1);
    write("1.bin", 2);
    write("2.bin", 3);
    std::ofstream(folder / "list.txt") << "0.bin\n1.bin\n";
    for (const Path& location : {folder / "list.txt", folder.path()}) {
        write("1.bin", 2);
        recipe = int8On(location, 2);
        recipe.calibration->pick = Pick::First;
        const Hash before = programOf(builder);
        const auto statistics = must(builder.build(recipe))->statistics;
        write("2.bin", 9);  // which is not read
        EXPECT_EQ(must(builder.build(recipe))->statistics, statistics) << location;

        const auto written = last_write_time(folder / "1.bin");
        write("1.bin", 200);
        last_write_time(folder / "1.bin", written);  // as `cp -p` would
        Builder fresh(builder.source());
        EXPECT_NE(programOf(builder), before) << location;
        EXPECT_EQ(programOf(builder), programOf(fresh)) << location;
    }
    recipe = int8On(folder.path());
    EXPECT_EQ(must(builder.build(recipe))->statistics->samples, 3);
    write("3.bin", 1);
    EXPECT_EQ(must(builder.build(recipe))->statistics->samples, 4);
}

TEST_F(BuilderTest, NotesANameThatIsAlsoAKindAndAnIdleAccelerator) {
    const auto notesOf = [&](const Recipe& given) {
        return toStrings(must(builder.build(given))->warnings);
    };
    EXPECT_THAT(notesOf({.rules = {{"conv2d", false}}}), ElementsAre(HasSubstr("'node:conv2d'")));
    EXPECT_THAT(notesOf({.rules = {{"conv2d_3", false}}}), ElementsAre());
    EXPECT_THAT(notesOf({.target = "ethos-u55-128"}), ElementsAre(HasSubstr("runs no float")));
}

TEST_F(BuilderTest, CalibratesForEachDimOrderOnlyOnRawFiles) {
    const auto sharesStatistics = [&](Recipe both) {
        const BuildPtr contiguous = must(builder.build(both));
        both.dimOrder = DimOrder::ChannelsLast;
        return must(builder.build(both))->statistics == contiguous->statistics;
    };
    const TemporaryFolder folder;
    must(writeFileAtomically(folder / "0.bin", std::string(28 * 28 * sizeof(float), '\0')));
    EXPECT_FALSE(sharesStatistics(int8On(folder.path())));
    EXPECT_TRUE(sharesStatistics(recipe));
}

TEST_F(BuilderTest, AsksForCalibrationDataOnlyWhenItNeedsAny) {
    EXPECT_EQ(builder.build({.precision = schemes::a8w8}).error().kind,
              ErrorKind::MissingStatistics);
    EXPECT_TRUE(builder.build({.calibration = recipe.calibration, .integerIo = true}));
    recipe = int8On("absent.npz");
    EXPECT_THAT(errorOf(builder.build(recipe)), HasSubstr("'absent.npz' does not exist"));
    recipe.precision = schemes::fp32;
    EXPECT_TRUE(builder.build(recipe));
}

TEST_F(BuilderTest, CarriesOnAfterACancelledCalibration) {
    must(builder.build({}));
    const std::stop_source source;
    const Progress progress{source.get_token(), [&](auto&&...) { source.request_stop(); }};
    EXPECT_EQ(builder.build(recipe, progress).error().kind, ErrorKind::Cancelled);
    EXPECT_EQ(must(builder.build(recipe))->statistics->samples, 16);
}

}  // namespace
}  // namespace lowerdeck::test
