#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "compiler_core/data/npy.h"
#include "tests/compiler_core/data/fixtures.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Arrays, EverySpellingOfAnNpzGivesTheSameSamples) {
    for (const char* name : {"plain.npz", "compressed.npz", "fortran.npz", "with-batch.npz",
                             "by-name.npz", "one-hot.npz", "nhwc.npz"}) {
        const Contents data = must(readAll({fixture(name)}));
        EXPECT_EQ(data.firstInputs, fiveSamples()) << name;
        EXPECT_THAT(data.labels, ElementsAre(4, 3, 2, 1, 0)) << name;
    }
}

TEST(Arrays, AnyNumericTypeInEitherByteOrder) {
    for (const std::string code : {"f2", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"}) {
        for (const std::string order : {"little-", "big-"}) {
            EXPECT_EQ(must(readAll({fixture(order + code + ".npy")})).firstInputs, fiveSamples())
                << order << code;
        }
    }
    const Contents data =
        must(readAll({.location = fixture("version-3.npy"), .labels = fixture("labels.npy")}));
    EXPECT_EQ(data.firstInputs, fiveSamples());
    EXPECT_THAT(data.labels, ElementsAre(4, 3, 2, 1, 0));
}

TEST(Arrays, SamplesCanBeReadInAnyOrder) {
    for (const char* name : {"plain.npz", "compressed.npz"}) {
        const auto data = must(openDataSet({fixture(name)}, imageInput()));
        for (const std::size_t i : {3, 1, 4, 4, 0, 2}) {
            EXPECT_EQ(must(data->read(i)).inputs[0], fiveSamples()[i]) << name;
        }
        EXPECT_THAT(errorOf(data->read(5)), HasSubstr("there is no sample 5"));
    }
}

TEST(Arrays, FortranOrderLargerThanTheWindow) {
    const ZipArchive archive = must(ZipArchive::open(fixture("fortran.npz")));
    NpyArray array =
        must(NpyArray::open(must(memberSource(archive, "x.npy")), sizeof(float) * 24 * 2));
    for (const std::size_t i : {0, 1, 2, 4, 3, 0}) {
        EXPECT_EQ(must(array.row(i)).bytes(), fiveSamples()[i].bytes()) << i;
    }
}

TEST(Arrays, RowsAreGatheredIntoTheModelsBatch) {
    const Contents data = must(readAll({fixture("nhwc.npz")}, imageInput(2)));
    EXPECT_THAT(data.firstInputs, ElementsAre(counting({2, 3, 4, 2}), counting({2, 3, 4, 2}, 48)));
    EXPECT_THAT(data.labels, ElementsAre(4, 3, 2, 1));
    EXPECT_THAT(data.warnings,
                ElementsAre(HasSubstr("read as NHWC"), HasSubstr("the last 1 of 5 samples")));
    EXPECT_THAT(errorOf(readAll({fixture("plain.npz")}, imageInput(8))),
                HasSubstr("5 samples, fewer than the model's batch of 8"));
}

TEST(Arrays, AnInputNamedYIsNotALabel) {
    const std::vector<TensorSpec> inputs{{"x", DType::Float32, {1, 3, 4, 2}},
                                         {"y", DType::Bool, {1}}};
    const auto data = must(openDataSet({fixture("two-inputs.npz")}, inputs));
    EXPECT_FALSE(data->labelled());
    EXPECT_EQ(must(data->read(0)).inputs[1].cast(DType::Int32), Tensor::of<std::int32_t>({1}, {1}));
    EXPECT_EQ(must(data->read(1)).inputs[1].cast(DType::Int32), Tensor::of<std::int32_t>({1}, {0}));
}

TEST(Arrays, AShapeThatFitsBothLayoutsIsFlaggedAndCanBeSettled) {
    const std::vector<TensorSpec> cube{{"x", DType::Float32, {1, 3, 3, 3}}};
    const Contents guessed = must(readAll({fixture("cube.npz")}, cube));
    EXPECT_EQ(guessed.firstInputs[0], counting({1, 3, 3, 3}));
    EXPECT_THAT(guessed.warnings, ElementsAre(HasSubstr("could be NHWC")));
    const Contents told =
        must(readAll({.location = fixture("cube.npz"), .layout = DataLayout::Nhwc}, cube));
    EXPECT_EQ(told.firstInputs[0], counting({1, 3, 3, 3}).permuted({0, 3, 1, 2}));
    EXPECT_THAT(told.warnings, IsEmpty());
    EXPECT_THAT(errorOf(readAll({.location = fixture("nhwc.npz"), .layout = DataLayout::Nchw})),
                HasSubstr("read as nchw does not fit"));
}

TEST(Preprocessing, AppliesToEachChannel) {
    const Preprocessing settings{.scale = 2, .mean = {0, 10, 20}, .std = {4}};
    const Tensor first = must(readAll({fixture("plain.npz"), settings})).firstInputs[0];
    EXPECT_EQ(first.elements<float>()[1], (1 * 2 - 0) / 4.0F);
    EXPECT_EQ(first.elements<float>()[8], (8 * 2 - 10) / 4.0F);
    EXPECT_EQ(first.elements<float>()[23], (23 * 2 - 20) / 4.0F);
    EXPECT_THAT(errorOf(readAll({fixture("plain.npz"), {.mean = {1, 2, 3, 4, 5}}})),
                HasSubstr("one for each of its channels"));
    EXPECT_THAT(errorOf(readAll({fixture("plain.npz"), {.std = {0}}})),
                HasSubstr("std cannot be 0"));
}

TEST(Preprocessing, TheModelsOwnAppliesOnlyToPixelsAndYieldsToTheUsers) {
    const DataHints hints{.preprocessing = Preprocessing{.mean = {100}}};
    const auto first = [&](const DataSource& source) {
        return must(readAll(source, imageInput(), hints)).firstInputs[0];
    };
    EXPECT_EQ(first({fixture("little-u1.npy")}), counting({1, 3, 4, 2}, -100));
    EXPECT_EQ(first({fixture("plain.npz")}), counting({1, 3, 4, 2}, 0));
    EXPECT_EQ(first({fixture("little-u1.npy"), {.mean = {1}}}), counting({1, 3, 4, 2}, -1));
}

TEST(Arrays, ALimitSpreadsOrTakesTheFirstOrASeededDraw) {
    DataSource source{.location = fixture("compressed.npz"), .limit = 2};
    EXPECT_THAT(must(readAll(source)).labels, ElementsAre(4, 1));
    source.pick = Pick::First;
    EXPECT_THAT(must(readAll(source)).labels, ElementsAre(4, 3));
    std::vector<int> timesDrawn(5);
    for (source.seed = 0; *source.seed < 30; ++*source.seed) {
        const std::vector<std::int64_t> labels = must(readAll(source)).labels;
        ASSERT_EQ(labels.size(), 2);
        EXPECT_GT(labels[0], labels[1]);
        EXPECT_EQ(must(readAll(source)).labels, labels);
        for (const std::int64_t label : labels) ++timesDrawn[label];
    }
    EXPECT_THAT(timesDrawn, testing::Each(testing::Gt(0)));
    source.limit = 0;
    EXPECT_EQ(readAll(source).error().kind, ErrorKind::WrongCall);
}

TEST(Arrays, BadInputIsNamed) {
    for (const auto& [name, message] : std::vector<std::pair<std::string, std::string>>{
             {"absent.npz", "absent.npz' does not exist"},
             {"nan.npz", "nan.npz': sample 2: input 'image' would get NaN"},
             {"empty.npz", "it holds no samples"},
             {"misnamed.npz", "no array 'x' for input 'image'; its arrays are 'left', 'right'"},
             {"short-labels.npz", "array 'x' has 5 samples, but 'y' has 3"},
             {"objects.npz", "array 'x': it holds pickled Python objects"},
             {"complex.npy", "complex numbers"},
             {"cube.npz",
              "its samples have shape [3, 3, 3], but input 'image' takes [1, 3, 4, 2]"}}) {
        EXPECT_THAT(errorOf(readAll({fixture(name)})), HasSubstr(message));
    }
    EXPECT_THAT(errorOf(readAll({fixture("nhwc.npz")}, {{"x", DType::Float32, {1, 3, 8, 8}}})),
                HasSubstr("look like NHWC images"));
    EXPECT_THAT(errorOf(readAll({fixture("halves.npz")}, {{"ids", DType::Int64, {1, 3, 4, 2}}})),
                HasSubstr("it holds 0.5, which the int64 input 'ids' cannot take"));
    EXPECT_THAT(must(readAll({fixture("halves.npz")})).labels, testing::IsEmpty());
}

TEST(Arrays, AFileCutAnywhereIsRefused) {
    const TemporaryFolder folder;
    for (const char* name : {"compressed.npz", "little-u1.npy", "views-4.xz"}) {
        const std::string whole(must(readFile(fixture(name))).text());
        for (std::size_t size = 0; size < whole.size(); size += 7) {
            writeText(folder / name, whole.substr(0, size));
            EXPECT_THAT(errorOf(readAll({folder / name})),
                        testing::ContainsRegex("empty|cut short|truncated"))
                << name << size;
        }
    }
}

TEST(Arrays, AChangedByteFailsTheChecksum) {
    const TemporaryFolder folder;
    std::string content(must(readFile(fixture("plain.npz"))).text());
    content[content.find(fiveSamples()[1].bytes().text())] ^= 1;
    writeText(folder / "changed.npz", content);
    EXPECT_THAT(errorOf(readAll({folder / "changed.npz"})), HasSubstr("is damaged"));
}

TEST(RandomData, IsSeededNormalAndFlagged) {
    const std::vector<TensorSpec> inputs{{"x", DType::Float32, {1, 10000}}};
    const Contents data = must(readAll({.location = "random", .limit = 2}, inputs));
    EXPECT_THAT(data.warnings, ElementsAre(HasSubstr("accuracy means nothing")));
    EXPECT_NE(data.firstInputs[0], data.firstInputs[1]);
    const auto again = [&](std::uint64_t seed) {
        return must(readAll({.location = "random", .limit = 2, .seed = seed}, inputs)).firstInputs;
    };
    EXPECT_EQ(again(0), data.firstInputs);
    EXPECT_NE(again(1), data.firstInputs);
    const auto values = data.firstInputs[0].elements<float>();
    EXPECT_NEAR(std::accumulate(values.begin(), values.end(), 0.0) / 10000, 0, 0.05);
    EXPECT_NEAR(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / 10000, 1,
                0.05);
}

TEST(RandomData, IntegersAreValidAsIndicesAndMasks) {
    for (const DType dtype : {DType::Int64, DType::Int32, DType::Bool}) {
        const Tensor drawn = must(readAll({"random"}, {{"ids", dtype, {4, 25}}})).firstInputs[0];
        EXPECT_EQ(drawn.dtype(), dtype);
        const Tensor values = drawn.cast(DType::Int32);
        EXPECT_EQ(std::ranges::min(values.elements<std::int32_t>()), 0);
        EXPECT_EQ(std::ranges::max(values.elements<std::int32_t>()), 1);
    }
}

}  // namespace
}  // namespace lowerdeck::test
