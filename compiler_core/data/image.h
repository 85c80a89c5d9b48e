#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/recipe/data_source.h"

namespace lowerdeck {

struct ImageSize {
    std::int64_t height = 0;
    std::int64_t width = 0;

    bool operator==(const ImageSize&) const = default;
};

/// Eight bits a channel, interleaved, row by row.
struct Image {
    ImageSize size;
    std::int64_t channels = 0;
    std::vector<std::uint8_t> pixels;

    static Image black(ImageSize size, std::int64_t channels);
    std::uint8_t* row(std::int64_t y) { return pixels.data() + y * size.width * channels; }
    [[nodiscard]] const std::uint8_t* row(std::int64_t y) const {
        return pixels.data() + y * size.width * channels;
    }
};

/// Goes by the content, not the name. The result is RGB, as from Pillow's `convert("RGB")`: alpha,
/// colour profiles and the EXIF orientation are ignored.
Result<Image> decodeImage(std::span<const std::byte> file);
/// One channel: the grey values or palette indices of a PNG.
Result<Image> decodeMask(std::span<const std::byte> file);

/// Of an RGB image, as Pillow's `convert("L")`.
Image toGrey(const Image& image);

/// What `Preprocessing::resize` makes of an image's size.
ImageSize resizedSize(ImageSize image, std::span<const std::int64_t> resize, ImageSize crop);
/// As torchvision's Resize and CenterCrop on a Pillow image. Too small an image gets black borders.
Image resizeAndCrop(const Image& image, ImageSize resized, ImageSize crop,
                    Interpolation interpolation);

}  // namespace lowerdeck
