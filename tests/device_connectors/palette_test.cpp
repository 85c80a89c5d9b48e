#include "device_connectors/runner/palette.h"

#include <gtest/gtest.h>

#include <limits>
#include <numeric>

namespace lowerdeck::test {
namespace {

using Packed = std::vector<std::byte>;

Packed rawBytesOf(const std::vector<float>& values) {
    const auto bytes = std::as_bytes(std::span(values));
    return {bytes.begin(), bytes.end()};
}

/// Three planes, each with a mean and a spread of its own.
Packed normalizedImage(int side) {
    std::vector<float> values;
    for (const float channel : {1.0F, 2.0F, 3.0F}) {
        for (int i = 0; i < side * side; ++i)
            values.push_back((static_cast<float>(i * 37 % 256) / 255 - channel / 7) / channel);
    }
    return rawBytesOf(values);
}

TEST(Palette, PacksAnImageToLittleOverAQuarter) {
    const Packed image = normalizedImage(300);
    const Packed packed = palette::pack(image).value();
    EXPECT_LT(packed.size(), image.size() * 26 / 100);
    EXPECT_EQ(palette::unpack(packed, image.size()), image);
}

TEST(Palette, KeepsEveryBit) {
    using Limits = std::numeric_limits<float>;
    std::vector<float> values(100, 0.0F);
    values.insert(values.end(), {-0.0F, Limits::quiet_NaN(), -Limits::quiet_NaN(),
                                 Limits::infinity(), Limits::denorm_min()});
    const Packed bytes = rawBytesOf(values);
    EXPECT_EQ(palette::unpack(palette::pack(bytes).value(), bytes.size()), bytes);
}

TEST(Palette, LeavesOtherDataAlone) {
    std::vector<float> ramp(5000);
    std::iota(ramp.begin(), ramp.end(), 0.0F);
    EXPECT_FALSE(palette::pack(rawBytesOf(ramp)));
    EXPECT_FALSE(palette::pack(Packed(4001)));
    EXPECT_FALSE(palette::pack(Packed(8)));
    EXPECT_FALSE(palette::pack({}));
}

TEST(Palette, RefusesWhatIsCutShortOrOfAnotherSize) {
    const Packed image = normalizedImage(32);
    Packed packed = palette::pack(image).value();
    for (std::size_t size = 0; size < packed.size(); ++size)
        ASSERT_FALSE(palette::unpack(std::span(packed).first(size), image.size())) << size;
    for (const std::size_t size : {image.size() - 4, image.size() + 1, std::size_t{1} << 60})
        EXPECT_FALSE(palette::unpack(packed, size)) << size;
    packed[1] = std::byte{2};  // more colours than a byte can index
    EXPECT_FALSE(palette::unpack(packed, image.size()));
}

}  // namespace
}  // namespace lowerdeck::test
