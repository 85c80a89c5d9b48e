#include <gmock/gmock.h>

#include <cmath>

#include "tests/compiler_core/data/fixtures.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<TensorSpec> photoInput(std::int64_t channels = 3) {
    return {{"image", DType::Float32, {1, channels, 24, 24}}};
}

float largestDifference(const Tensor& left, const Tensor& right) {
    float largest = 0;
    for (std::size_t i = 0; i < left.size(); ++i) {
        largest =
            std::max(largest, std::abs(left.elements<float>()[i] - right.elements<float>()[i]));
    }
    return largest;
}

/// `level` is what one step of a pixel comes to. Builds of libjpeg may round one step apart.
void expectAsTorchvision(const std::string& pipeline, const Preprocessing& settings,
                         float level = 1, std::int64_t channels = 3) {
    const Contents ours = must(readAll({fixture("photos"), settings}, photoInput(channels)));
    const Contents theirs =
        must(readAll({fixture("torchvision-" + pipeline + ".npz")}, photoInput(channels)));
    ASSERT_EQ(ours.labels, theirs.labels);
    for (std::size_t i = 0; i < ours.names.size(); ++i) {
        const float tolerance = level * (ours.names[i].starts_with("cat") ? 1.001F : 0.001F);
        EXPECT_LE(largestDifference(ours.firstInputs[i], theirs.firstInputs[i]), tolerance)
            << pipeline << " " << ours.names[i];
    }
    EXPECT_THAT(ours.classNames, ElementsAre("cat", "dog"));
    EXPECT_THAT(ours.warnings, testing::IsEmpty());
}

TEST(Images, MatchTorchvision) {
    expectAsTorchvision("imagenet",
                        {.scale = 1 / 255.0,
                         .mean = {0.485, 0.456, 0.406},
                         .std = {0.229, 0.224, 0.225},
                         .resize = {29},
                         .crop = {24}},
                        1 / 255.0F / 0.224F);
    expectAsTorchvision("default", {});
    expectAsTorchvision("bicubic", {.resize = {27}, .interpolation = Interpolation::Bicubic});
    expectAsTorchvision("nearest", {.resize = {30, 25}, .interpolation = Interpolation::Nearest});
    expectAsTorchvision("padded", {.resize = {17}});
    expectAsTorchvision("grey", {}, 1, 1);
}

TEST(Images, FitAnInputThatIsNhwcItself) {
    const Preprocessing settings{.mean = {1, 2, 3}};
    const DataSource source{fixture("photos/dog/a.PNG"), settings};
    const Tensor last =
        must(readAll(source, {{"x", DType::Float32, {1, 24, 24, 3}}})).firstInputs[0];
    EXPECT_EQ(last.permuted({0, 3, 1, 2}), must(readAll(source, photoInput())).firstInputs[0]);
}

TEST(Images, ALimitIsSpreadOverTheClasses) {
    EXPECT_THAT(must(readAll({.location = fixture("photos"), .limit = 3}, photoInput())).names,
                ElementsAre("cat/a.jpg", "cat/d.jpg", "dog/b.png"));
}

TEST(Images, MasksKeepTheirClassNumbers) {
    const Contents expected = must(readAll({fixture("torchvision-segments.npz")}, photoInput()));
    for (const DataSource& source :
         {DataSource{fixture("segments")}, DataSource{.location = fixture("segments/images"),
                                           .masks = fixture("segments/masks/")}}) {
        const Contents data = must(readAll(source, photoInput()));
        EXPECT_EQ(data.firstInputs, expected.firstInputs);
        EXPECT_EQ(data.labels, expected.labels);
        EXPECT_THAT(data.warnings, ElementsAre(HasSubstr("1 of 4 images have no mask")));
        EXPECT_EQ(must(must(openDataSet(source, photoInput()))->read(0)).label->shape(),
                  (Shape{1, 24, 24}));
    }
}

TEST(Images, BadMasksAreNamed) {
    const auto withMasks = [](const std::string& masks) {
        return errorOf(readAll({.location = fixture("segments/images"), .masks = fixture(masks)},
                               photoInput()));
    };
    EXPECT_THAT(withMasks("colour-masks"), HasSubstr("0.png': it holds colours"));
    EXPECT_THAT(withMasks("small-masks"),
                HasSubstr("it is 40 x 50 pixels, but its mask is 20 x 25"));
    EXPECT_THAT(withMasks("photos"), HasSubstr("has no mask for any image"));
}

TEST(Images, BadImagesAndSettingsAreNamed) {
    const TemporaryFolder folder;
    EXPECT_THAT(errorOf(readAll({folder.path()})), HasSubstr("it holds no images"));
    for (const char* name : {"photos/cat/a.jpg", "photos/dog/a.PNG"}) {
        const std::string whole(must(readFile(fixture(name))).text());
        for (const std::size_t size : {std::size_t{20}, whole.size() / 2}) {
            writeText(folder / "cut.jpg", whole.substr(0, size));
            EXPECT_THAT(errorOf(readAll({folder.path()})),
                        testing::ContainsRegex("'cut.jpg': the .* cannot be decoded"));
        }
    }
    writeText(folder / "cut.jpg", "<html>");
    EXPECT_THAT(errorOf(readAll({folder.path()})), HasSubstr("it is no JPEG, PNG"));
    EXPECT_THAT(errorOf(readAll({fixture("photos"), {.crop = {32}}}, photoInput())),
                HasSubstr("the crop is [32], but input 'image' has shape [1, 3, 24, 24]"));
    EXPECT_THAT(errorOf(readAll({fixture("photos"), {.resize = {0}}})), HasSubstr("resize takes"));
    EXPECT_THAT(errorOf(readAll({fixture("photos")}, {{"x", DType::Float32, {1, 640}}})),
                HasSubstr("it holds images, but input 'x' has shape [1, 640]"));
}

}  // namespace
}  // namespace lowerdeck::test
