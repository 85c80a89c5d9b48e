#include <gmock/gmock.h>

#include "compiler_core/data/folder.h"
#include "compiler_core/data/output_writer.h"
#include "tests/compiler_core/data/fixtures.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TensorType channelsLastInt8() {
    return {DType::Int8, {1, 2, 1, 2}, DimOrder::ChannelsLast, Quantization{{0.5F}, 10}};
}

/// 0, 1, 2, 3 as that type stores them.
constexpr std::string_view storedCounting = "\x0a\x0e\x0c\x10";

std::vector<TensorSpec> twoBytes() {
    return {{"a", DType::UInt8, {1}}, {"b", DType::UInt8, {1}}};
}

/// Each sample's inputs as text.
std::vector<std::string> pairsIn(const Path& location) {
    const auto data = must(openDataSet({location}, twoBytes()));
    std::vector<std::string> pairs(data->size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        for (const Tensor& input : must(data->read(i)).inputs) pairs[i] += input.bytes().text();
    }
    return pairs;
}

TEST(RawFiles, AreInTheProgramsPhysicalOrderAndType) {
    const TemporaryFolder folder;
    writeText(folder / "a.bin", storedCounting);
    const std::vector<TensorSpec> inputs{{"x", DType::Float32, {1, 2, 1, 2}}};
    EXPECT_THAT(
        must(readAll({folder.path()}, inputs, {.storage = {channelsLastInt8()}})).firstInputs,
        ElementsAre(counting({1, 2, 1, 2})));
    EXPECT_THAT(errorOf(readAll({folder.path()}, inputs)),
                HasSubstr("'a.bin': it has 4 bytes, but input 'x' takes 16: float32 [1, 2, 1, 2]"));
}

TEST(RawFiles, ComeInNaturalOrderAndFillBatches) {
    const TemporaryFolder folder;
    writeText(folder / "in10.BIN", fiveSamples()[1].bytes().text());
    writeText(folder / "in9.bin", fiveSamples()[0].bytes().text());
    writeText(folder / "notes.md", "stray");
    EXPECT_THAT(must(readAll({folder.path()}, imageInput(2))).firstInputs,
                ElementsAre(counting({2, 3, 4, 2})));
}

TEST(RawFiles, NumberedFoldersAreSamplesAndOthersClasses) {
    const TemporaryFolder folder;
    for (const char* name :
         {"samples/0/00.bin", "samples/1/00.bin", "classes/0/x.bin", "classes/1/x.bin"}) {
        writeText(folder / name, fiveSamples()[0].bytes().text());
    }
    const Contents samples = must(readAll({folder / "samples"}));
    EXPECT_THAT(samples.names, ElementsAre("0", "1"));
    EXPECT_THAT(samples.labels, testing::IsEmpty());
    EXPECT_THAT(must(readAll({folder / "classes"})).labels, ElementsAre(0, 1));
}

TEST(RawFiles, SeveralInputs) {
    const TemporaryFolder folder;
    const std::vector<std::string> names{"2/00.bin", "2/01.bin", "10/00.bin", "10/01.bin"};
    const std::vector<std::string> flat{"input_2_0.raw", "input_2_1.raw", "input_10_0.raw",
                                        "input_10_1.raw"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        writeText(folder / "nested" / names[i], std::to_string(i));
        writeText(folder / "flat" / flat[i], std::to_string(i));
    }
    EXPECT_THAT(pairsIn(folder / "nested"), ElementsAre("01", "23"));
    EXPECT_THAT(pairsIn(folder / "flat"), ElementsAre("01", "23"));

    const Path list = folder / "flat/input_list.txt";
    writeText(list,
              "#out\r\nb:=input_10_0.raw a:=input_2_0.raw \r\n/on/device/input_2_1.raw "
              "../nested/10/01.bin\r\n");
    EXPECT_THAT(pairsIn(list), ElementsAre("02", "13"));
    EXPECT_THAT(pairsIn(folder / "flat"), ElementsAre("02", "13"));
    writeText(list, "\ninput_2_0.raw gone.raw");
    EXPECT_THAT(errorOf(readAll({list}, twoBytes())),
                HasSubstr("line 2 names 'gone.raw', which does not exist"));
    std::filesystem::remove(folder / "nested/10/01.bin");
    EXPECT_THAT(errorOf(readAll({folder / "nested"}, twoBytes())),
                HasSubstr("sample '10' has files for 1"));
}

std::unique_ptr<OutputWriter> writerWithSamples(const Path& destination, OutputFormat format,
                                                int samples) {
    const std::vector<TensorType> types{channelsLastInt8(), {DType::Int64, {}}};
    auto writer = must(createOutputWriter(destination, types, format));
    for (std::int64_t i = 0; i < samples; ++i) {
        must(
            writer->append(std::vector{counting({1, 2, 1, 2}), Tensor::of<std::int64_t>({}, {i})}));
    }
    return writer;
}

TEST(OutputWriter, NumpyReadsTheNpz) {
    const TemporaryFolder folder;
    must(writerWithSamples(folder / "out.npz", OutputFormat::Npz, 2)->finish());
    const std::string script =
        "import sys, numpy\nfor name, array in numpy.load(sys.argv[1]).items():\n    print(name, "
        "array.dtype, array.shape, *array.flat)";
    EXPECT_EQ(runPython({"-c", script, folder / "out.npz"}),
              "out0 float32 (2, 1, 2, 1, 2) 0.0 1.0 2.0 3.0 0.0 1.0 2.0 3.0\n"
              "out1 int64 (2,) 0 1\n");
}

TEST(OutputWriter, RawResultsInBothLayoutsReplaceEarlierOnes) {
    const TemporaryFolder folder;
    must(writerWithSamples(folder / "out/", OutputFormat::RawFolders, 2)->finish());
    EXPECT_THAT(must(listFolder(folder / "out")).files,
                ElementsAre("0000/0000.bin", "0000/0001.bin", "0001/0000.bin", "0001/0001.bin"));
    EXPECT_EQ(must(readFile(folder / "out/0001/0000.bin")).text(), storedCounting);
    must(writerWithSamples(folder / "out", OutputFormat::RawFiles, 1)->finish());
    EXPECT_THAT(must(listFolder(folder / "out")).files, ElementsAre("0000_00.bin", "0000_01.bin"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(OutputWriter, NothingOfTheUsersIsLost) {
    const TemporaryFolder folder;
    writeText(folder / "out.npz", "earlier");
    writeText(folder / "inputs/0000.bin", "earlier");
    writerWithSamples(folder / "out.npz", OutputFormat::Npz, 1);
    writerWithSamples(folder / "unfinished", OutputFormat::RawFiles, 1);
    EXPECT_EQ(must(readFile(folder / "out.npz")).text(), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
    EXPECT_THAT(errorOf(createOutputWriter(folder / "inputs", {}, OutputFormat::RawFiles)),
                HasSubstr("it holds '0000.bin'"));
    EXPECT_THAT(errorOf(createOutputWriter(folder / "no/out.npz", {})),
                HasSubstr("its folder does not exist"));
    EXPECT_THAT(errorOf(writerWithSamples("/dev/full", OutputFormat::Npz, 1)->finish()),
                HasSubstr("No space left"));
}

}  // namespace
}  // namespace lowerdeck::test
