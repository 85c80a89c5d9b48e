#include "compiler_core/data/image.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace lowerdeck {
namespace {

/// Pillow filters in fixed point, one axis at a time. Rounding as it does gives the same pixels.
constexpr int fractionBits = 22;

/// The weights of consecutive source pixels in one result pixel. Padding has none.
struct Taps {
    std::int64_t first = 0;
    std::vector<std::int32_t> weights;
};

double triangle(double distance) {
    return std::max(1 - distance, 0.0);
}

/// Keys' kernel with a = -1/2.
double cubic(double distance) {
    if (distance < 1) return (1.5 * distance - 2.5) * distance * distance + 1;
    return distance < 2 ? -0.5 * (((distance - 5) * distance + 8) * distance - 4) : 0;
}

/// When shrinking, the kernel widens with the step, which is what prevents aliasing.
Taps filterTaps(std::int64_t position, double step, std::int64_t length, bool bicubic) {
    const double widening = std::max(step, 1.0);
    const double radius = (bicubic ? 2 : 1) * widening;
    const double centre = (static_cast<double>(position) + 0.5) * step;
    Taps taps{.first = std::max(std::lround(centre - radius), 0L)};
    std::vector<double> weights;
    for (std::int64_t i = taps.first; i < std::min(std::lround(centre + radius), length); ++i) {
        const double distance = std::abs(static_cast<double>(i) + 0.5 - centre) / widening;
        weights.push_back(bicubic ? cubic(distance) : triangle(distance));
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (const double weight : weights) {
        taps.weights.push_back(
            static_cast<std::int32_t>(std::lround(std::ldexp(weight / total, fractionBits))));
    }
    return taps;
}

/// For each pixel of the crop along one axis.
std::vector<Taps> axisTaps(std::int64_t length, std::int64_t resized, std::int64_t crop,
                           Interpolation interpolation) {
    const std::int64_t start = cropStart(resized, crop);
    const double step = static_cast<double>(length) / static_cast<double>(resized);
    std::vector<Taps> taps(crop);
    // Pillow adds the steps up, and at an exact boundary the sum's rounding picks the pixel.
    double centre = step / 2;
    for (std::int64_t position = 0; position < std::min(resized, start + crop); ++position) {
        if (position >= start) {
            taps[position - start] =
                interpolation == Interpolation::Nearest
                    ? Taps{std::min(static_cast<std::int64_t>(centre), length - 1),
                           {1 << fractionBits}}
                    : filterTaps(position, step, length, interpolation == Interpolation::Bicubic);
        }
        centre += step;
    }
    return taps;
}

template <typename Level>
Level filtered(const Taps& taps, const Level* line, std::int64_t stride, Level border) {
    using Sum = std::conditional_t<sizeof(Level) == 1, std::int32_t, std::int64_t>;
    if (taps.weights.empty()) return border;
    Sum sum = 1 << (fractionBits - 1);
    const Level* pixel = line + taps.first * stride;
    for (std::int64_t i = 0; i < std::ssize(taps.weights); ++i) {
        sum += Sum{taps.weights[i]} * pixel[i * stride];
    }
    return std::clamp<Sum>(sum >> fractionBits, 0, std::numeric_limits<Level>::max());
}

}  // namespace

template <typename Level>
ImageOf<Level> toGrey(const ImageOf<Level>& image) {
    // ITU-R BT.601 in 16-bit fixed point.
    constexpr std::uint32_t red = 19595;
    constexpr std::uint32_t green = 38470;
    constexpr std::uint32_t blue = 7471;
    auto grey = ImageOf<Level>::black(image.size, 1);
    for (std::size_t i = 0; i < grey.pixels.size(); ++i) {
        const Level* pixel = &image.pixels[3 * i];
        grey.pixels[i] = (red * pixel[0] + green * pixel[1] + blue * pixel[2] + (1 << 15)) >> 16;
    }
    return grey;
}

template <typename Level>
ImageOf<Level> upright(ImageOf<Level> image, int orientation) {
    if (orientation < 2 || orientation > 8) return image;
    const auto [height, width] = image.size;
    const bool transposes = orientation >= 5;
    const bool flipsColumns = isAmong(orientation, {2, 3, 7, 8});
    const bool flipsRows = isAmong(orientation, {3, 4, 6, 7});
    const std::int64_t channels = image.channels;
    auto turned =
        ImageOf<Level>::black(transposes ? ImageSize{width, height} : image.size, channels);
    // In bands, so that transposing stays within the cache.
    constexpr std::int64_t band = 32;
    for (std::int64_t top = 0; top < height; top += band) {
        for (std::int64_t x = 0; x < width; ++x) {
            const std::int64_t column = flipsColumns ? width - 1 - x : x;
            for (std::int64_t y = top; y < std::min(top + band, height); ++y) {
                const std::int64_t row = flipsRows ? height - 1 - y : y;
                Level* to = transposes ? turned.row(column) + row * channels
                                       : turned.row(row) + column * channels;
                for (std::int64_t c = 0; c < channels; ++c) to[c] = image.row(y)[x * channels + c];
            }
        }
    }
    return turned;
}

std::int64_t cropStart(std::int64_t resized, std::int64_t crop) {
    // Python rounds a half to the even side, as lrint does.
    return resized >= crop ? std::lrint(static_cast<double>(resized - crop) / 2)
                           : (resized - crop) / 2;
}

ImageSize resizedSize(ImageSize image, std::span<const std::int64_t> resize, ImageSize crop,
                      ImageFit fit) {
    if (fit == ImageFit::Stretch) return crop;
    if (fit == ImageFit::Letterbox) {
        const auto real = [](std::int64_t side) { return static_cast<double>(side); };
        const double ratio =
            std::min(real(crop.height) / real(image.height), real(crop.width) / real(image.width));
        return {std::max(std::lrint(ratio * real(image.height)), 1L),
                std::max(std::lrint(ratio * real(image.width)), 1L)};
    }
    if (resize.size() == 2) return {resize[0], resize[1]};
    const ImageSize covered = resize.empty() ? crop : ImageSize{resize[0], resize[0]};
    if (covered.height * image.width >= covered.width * image.height) {
        return {covered.height, covered.height * image.width / image.height};
    }
    return {covered.width * image.height / image.width, covered.width};
}

template <typename Level>
ImageOf<Level> resizeAndCrop(const ImageOf<Level>& image, ImageSize resized, ImageSize crop,
                             Interpolation interpolation, Level border) {
    const std::vector<Taps> across =
        axisTaps(image.size.width, resized.width, crop.width, interpolation);
    const std::vector<Taps> down =
        axisTaps(image.size.height, resized.height, crop.height, interpolation);
    const std::int64_t channels = image.channels;

    auto narrowed = ImageOf<Level>::black({image.size.height, crop.width}, channels);
    auto result = ImageOf<Level>::black(crop, channels);
    std::int64_t rowsDone = 0;  // rows that the crop does not reach are skipped
    for (std::int64_t y = 0; y < crop.height; ++y) {
        const Taps& rows = down[y];
        for (rowsDone = std::max(rowsDone, rows.first);
             rowsDone < rows.first + std::ssize(rows.weights); ++rowsDone) {
            Level* next = narrowed.row(rowsDone);
            for (const Taps& taps : across) {
                for (std::int64_t c = 0; c < channels; ++c) {
                    *next++ = filtered(taps, image.row(rowsDone) + c, channels, border);
                }
            }
        }
        for (std::int64_t x = 0; x < crop.width * channels; ++x) {
            result.row(y)[x] = filtered(rows, narrowed.row(0) + x, crop.width * channels, border);
        }
    }
    return result;
}

template Image toGrey(const Image&);
template DeepImage toGrey(const DeepImage&);
template Image upright(Image, int);
template DeepImage upright(DeepImage, int);
template Image resizeAndCrop(const Image&, ImageSize, ImageSize, Interpolation, std::uint8_t);
template DeepImage resizeAndCrop(const DeepImage&, ImageSize, ImageSize, Interpolation,
                                 std::uint16_t);

}  // namespace lowerdeck
