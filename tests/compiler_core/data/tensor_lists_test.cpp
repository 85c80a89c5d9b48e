#include <gmock/gmock.h>

#include "compiler_core/base/formats/torch_file.h"
#include "tests/compiler_core/data/fixtures.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(TensorLists, EverySpellingGivesTheSameSamples) {
    for (const char* name : {"pairs.pt", "views.pt", "numpy.pt", "strided.pt", "uint16.pt",
                             "named.pt", "views-2.xz", "views-4.xz", "views-5.xz", "numpy.xz"}) {
        SCOPED_TRACE(name);
        const Contents data = must(readAll({fixture(name)}));
        EXPECT_EQ(data.firstInputs, fiveSamples());
        EXPECT_THAT(data.labels, ElementsAre(4, 3, 2, 1, 0));
    }
}

TEST(TensorLists, SeveralInputsComeAsATuple) {
    const std::vector<TensorSpec> inputs{imageInput()[0], {"flag", DType::Int32, {1}}};
    const Sample sample = must(must(openDataSet({fixture("two-inputs.pt")}, inputs))->read(2));
    EXPECT_THAT(sample.inputs, ElementsAre(fiveSamples()[2], Tensor::of<std::int32_t>({1}, {1})));
    EXPECT_EQ(sample.label, Tensor::of<std::int64_t>({1}, {2}));
    EXPECT_THAT(errorOf(readAll({fixture("two-inputs.pt")})), HasSubstr("the model takes 1"));
}

TEST(TensorLists, PickledCodeIsNamedAndNotRun) {
    EXPECT_THAT(errorOf(readAll({fixture("code.pt")})), HasSubstr("a call of posix.mkdir"));
    EXPECT_FALSE(std::filesystem::exists(fixture("was-run")));
}

TEST(TensorLists, OtherFilesOfPyTorchAreNamed) {
    EXPECT_THAT(errorOf(readAll({fixture("state.pt")})), HasSubstr("it holds a dict, not a list"));
    EXPECT_THAT(errorOf(readAll({fixture("tensor.pt")})), HasSubstr("have shape [5, 3, 4, 2]"));
    EXPECT_EQ(must(readAll({fixture("tensor.pt")}, imageInput(5))).firstInputs.size(), 1);
    EXPECT_THAT(errorOf(readAll({fixture("legacy.pt")})), HasSubstr("before 1.6"));
}

TEST(TensorLists, ADamagedPickleGivesASampleOrASentence) {
    const TemporaryFolder folder;
    const std::string whole(must(readFile(fixture("pairs.pkl"))).text());
    std::size_t refused = 0;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        for (const int change : {0x01, 0x80}) {
            std::string damaged = whole;
            damaged[i] = static_cast<char>(damaged[i] ^ change);
            writeText(folder / "damaged.pkl", damaged);
            const Result<Contents> data = readAll({folder / "damaged.pkl"});
            if (data) continue;
            ++refused;
            EXPECT_THAT(data.error().message(), HasSubstr("damaged.pkl': "));
        }
    }
    EXPECT_GT(refused, 0);
}

TEST(TorchFile, ReadsATensorFromMemory) {
    TorchFile file = must(TorchFile::fromBytes(must(readFile(fixture("tensor.pt")))));
    EXPECT_EQ(must(file.tensor(file.root())), counting({5, 3, 4, 2}));
}

}  // namespace
}  // namespace lowerdeck::test
