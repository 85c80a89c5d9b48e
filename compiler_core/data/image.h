#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/data/scene.h"
#include "compiler_core/recipe/data_source.h"

namespace lowerdeck {

/// Interleaved, row by row.
template <typename Level>
struct ImageOf {
    ImageSize size;
    std::int64_t channels = 0;
    std::vector<Level> pixels;

    static ImageOf black(ImageSize size, std::int64_t channels) {
        return {size, channels, std::vector<Level>(size.height * size.width * channels)};
    }
    Level* row(std::int64_t y) { return pixels.data() + y * size.width * channels; }
    [[nodiscard]] const Level* row(std::int64_t y) const {
        return pixels.data() + y * size.width * channels;
    }
};

using Image = ImageOf<std::uint8_t>;
using DeepImage = ImageOf<std::uint16_t>;

/// RGB, as from Pillow's `convert("RGB")`: alpha and colour profiles are ignored.
struct Photo {
    std::variant<Image, DeepImage> stored;
    int orientation = 1;  // as EXIF numbers them
};

/// JPEG, PNG, BMP, TIFF or WebP. It goes by the content, not the name.
Result<Photo> decodeImage(std::span<const std::byte> file);
/// One channel: the grey values or palette indices of a PNG.
Result<Image> decodeMask(std::span<const std::byte> file);

/// Of an RGB image, as Pillow's `convert("L")`.
template <typename Level>
ImageOf<Level> toGrey(const ImageOf<Level>& image);

/// Turned and mirrored as that EXIF orientation says.
template <typename Level>
ImageOf<Level> upright(ImageOf<Level> image, int orientation);

/// What `Preprocessing::resize` and `fit` make of an image's size.
ImageSize resizedSize(ImageSize image, std::span<const std::int64_t> resize, ImageSize crop,
                      ImageFit fit);
/// Where the crop starts along one axis. It is negative where there is a border.
std::int64_t cropStart(std::int64_t resized, std::int64_t crop);
/// As torchvision's Resize and CenterCrop on a Pillow image. Too small an image gets borders.
template <typename Level>
ImageOf<Level> resizeAndCrop(const ImageOf<Level>& image, ImageSize resized, ImageSize crop,
                             Interpolation interpolation, Level border = 0);

}  // namespace lowerdeck
