#include <gmock/gmock.h>

#include "compiler_core/metrics/task.h"
#include "tests/compiler_core/data/fixtures.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::AllOf;
using testing::AnyOf;
using testing::ContainsRegex;
using testing::HasSubstr;

struct Reader {
    std::string location;
    bool holdsLabels = false;
};

class EveryReader : public testing::TestWithParam<Reader> {
protected:
    static DataSource source(const std::string& fault) {
        return {.location = fixture(fault + '/' + GetParam().location),
                .labels = GetParam().holdsLabels ? "" : fixture(fault + "/labels.npy")};
    }
    static auto namesSample(int number) {
        return ContainsRegex(fmt::format("sample {0}|{0}\\.(bin|pt|png)", number));
    }
};

TEST_P(EveryReader, RefusesValuesThatAreNotFinite) {
    for (const auto& [fault, words] : {std::pair{"nan", "NaN"}, {"infinite", "infinite"}}) {
        EXPECT_THAT(errorOf(readAll(source(fault + std::string("-label")))),
                    AllOf(namesSample(0), HasSubstr(std::string("its label is ") + words)));
        if (GetParam().location == "images") continue;  // whose pixels are bytes
        EXPECT_THAT(errorOf(readAll(source(fault))),
                    AllOf(namesSample(2), ContainsRegex(std::string("would get .*") + words)));
    }
}

TEST_P(EveryReader, RefusesAnEmptySet) {
    EXPECT_THAT(errorOf(readAll({source("nothing").location})),
                AllOf(HasSubstr(source("nothing").location),
                      AnyOf(HasSubstr("holds no samples"), HasSubstr("holds no images"))));
}

TEST_P(EveryReader, NamesTheSampleWithALabelOutOfRange) {
    const auto data = must(openDataSet(source("stray-label"), imageInput()));
    must(requireClassLabels(must(data->read(0)), 5));
    EXPECT_THAT(errorOf(requireClassLabels(must(data->read(2)), 5)),
                AllOf(namesSample(2), HasSubstr("has the label 5")));
}

INSTANTIATE_TEST_SUITE_P(Data, EveryReader,
                         testing::Values(Reader{"set.npz", true}, Reader{"set.npy"},
                                         Reader{"set.pt", true}, Reader{"set.xz", true},
                                         Reader{"input_list.txt"}, Reader{"raw"}, Reader{"calls"},
                                         Reader{"images"}));

}  // namespace
}  // namespace lowerdeck::test
