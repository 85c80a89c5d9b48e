#include "compiler_core/data/image_loader.h"

#include <bit>
#include <cmath>

#include "compiler_core/base/formats/byte_source.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

constexpr std::int64_t byteWhite = 255;
constexpr std::int64_t deepWhite = 65535;

template <typename Decoded>
Result<Decoded> decodeFile(const Path& file,
                           Result<Decoded> (*decode)(std::span<const std::byte>)) {
    const ByteSourcePtr source = LD_TRY(FileSource::open(file));
    return decode(LD_TRY(source->read(0, source->size())).span());
}

ImageSize storedSize(const Photo& photo) {
    return std::visit([](const auto& image) { return image.size; }, photo.stored);
}

ImageSize uprightSize(const Photo& photo) {
    const auto [height, width] = storedSize(photo);
    const bool transposes = photo.orientation >= 5 && photo.orientation <= 8;
    return transposes ? ImageSize{width, height} : ImageSize{height, width};
}

Result<void> requireSides(std::string_view setting, const std::vector<std::int64_t>& sides) {
    constexpr std::int64_t longestSide = 1 << 16;
    const auto sensible = [](std::int64_t side) { return side >= 1 && side <= longestSide; };
    if (sides.size() <= 2 && std::ranges::all_of(sides, sensible)) return {};
    return wrongCall("{} takes one or two sides of 1 to {} pixels, not {}", setting, longestSide,
                     sides);
}

/// A PNG's header tells, which spares decoding it.
bool mayBeDeep(const Path& file) {
    constexpr std::size_t depthAt = 24;
    if (extensionOf(file) != ".png") return extensionOf(file).starts_with(".tif");
    const auto source = FileSource::open(file);
    const Result<Bytes> depth =
        source && (*source)->size() > depthAt ? (*source)->read(depthAt, 1) : Error();
    return depth && depth->text() == "\x10";
}

/// The brightest value in those of a few files that have 16 bits. Damage shows later.
std::optional<std::uint16_t> deepPeakOf(const Path& folder, std::span<const std::string> files) {
    const std::size_t looked = std::min<std::size_t>(files.size(), 16);
    std::optional<std::uint16_t> peak;
    for (std::size_t i = 0; i < looked && peak.value_or(0) <= deepWhite / 4; ++i) {
        const Path file = folder / files[i * files.size() / looked];
        const Result<Photo> photo = mayBeDeep(file) ? decodeFile(file, decodeImage) : Error();
        if (const auto* deep = photo ? std::get_if<DeepImage>(&photo->stored) : nullptr)
            peak = std::max(peak.value_or(0), std::ranges::max(deep->pixels));
    }
    return peak;
}

/// The stored value that becomes 255.
Result<std::int64_t> whiteFor(std::uint16_t peak, std::optional<double> ownScale, DType input) {
    if (!isFloating(input) && input != DType::UInt8) return byteWhite;
    const int bits = std::max((static_cast<int>(std::bit_width(peak)) + 1) / 2 * 2, 10);
    const std::int64_t largest = (std::int64_t{1} << bits) - 1;
    // A scale such as 1/16 or 1/65535 can only be meant for the values as they are stored.
    const double scaled = static_cast<double>(largest) * ownScale.value_or(0);
    if (std::abs(scaled - 255.5) < 1 || std::abs(scaled - 1) < 0.002 ||
        std::abs(scaled - 2) < 0.004)
        return byteWhite;
    if (largest == deepWhite) return deepWhite;
    return fail(
        "its 16-bit images reach only {}, so they may hold {} bits or be dark; give --white {} for "
        "{} bits, --white 65535 for all 16, or --white 255 to leave the values as they are",
        peak, bits, largest, bits);
}

ImageFit usualFit(const Preprocessing& steps, const std::optional<Detector>& detector) {
    using enum DetectorHead;
    if (!detector || !steps.resize.empty() || !steps.crop.empty()) return ImageFit::Crop;
    return isAmong(detector->head, {Ssd, Detr, Tflite}) ? ImageFit::Stretch : ImageFit::Letterbox;
}

Scene sceneOf(ImageSize size, ImageSize resized, ImageSize crop) {
    const auto edge = [](std::int64_t at, std::int64_t whole, std::int64_t resizedWhole) {
        return static_cast<float>(static_cast<double>(at * whole) /
                                  static_cast<double>(resizedWhole));
    };
    const std::int64_t left = cropStart(resized.width, crop.width);
    const std::int64_t top = cropStart(resized.height, crop.height);
    return {size,
            {edge(left, size.width, resized.width), edge(top, size.height, resized.height),
             edge(left + crop.width, size.width, resized.width),
             edge(top + crop.height, size.height, resized.height)}};
}

}  // namespace

std::optional<ImageLoader::Canvas> ImageLoader::canvasOf(const Shape& shape) {
    const auto isChannelCount = [](std::int64_t extent) { return extent == 1 || extent == 3; };
    if (shape.size() != 4) return {};
    if (isChannelCount(shape[1])) return Canvas{{shape[2], shape[3]}, shape[1], true};
    if (isChannelCount(shape[3])) return Canvas{{shape[1], shape[2]}, shape[3], false};
    return {};
}

Result<ImageLoader> ImageLoader::create(const DataRequest& request, const Path& folder,
                                        std::span<const std::string> files,
                                        const std::optional<Detector>& detector) {
    if (request.inputs.size() != 1) {
        return fail("it holds images, but the model has {} inputs; use an .npz with x0, x1, ...",
                    request.inputs.size());
    }
    const TensorSpec& input = request.inputs.front();
    const std::optional<Canvas> canvas = canvasOf(input.shape);
    if (!canvas) {
        return fail("it holds images, but input '{}' has shape {}, not [N, 1 or 3, H, W]",
                    input.name, input.shape);
    }
    ImageLoader loader;
    loader.input_ = *canvas;
    loader.dtype_ = input.dtype;
    if (!request.hints.outputs.empty()) loader.output_ = canvasOf(request.hints.outputs[0].shape);
    Preprocessing& steps = loader.steps_ = pixelPreprocessing(request);
    LD_TRY(requireSides("resize", steps.resize));
    LD_TRY(requireSides("crop", steps.crop));
    if (!steps.crop.empty() && ImageSize{steps.crop.front(), steps.crop.back()} != canvas->size) {
        return fail("the crop is {}, but input '{}' has shape {}", steps.crop, input.name,
                    input.shape);
    }
    steps.fit = steps.fit.value_or(usualFit(steps, detector));
    steps.interpolation = steps.interpolation.value_or(Interpolation::Bilinear);
    steps.channels = steps.channels.value_or(ChannelOrder::Rgb);
    if (const auto peak = steps.white ? std::nullopt : deepPeakOf(folder, files))
        steps.white = LD_TRY(whiteFor(*peak, request.source.preprocessing.scale, input.dtype));
    return loader;
}

Tensor ImageLoader::drawn(Photo photo, ImageSize resized, const Canvas& canvas) const {
    constexpr std::int64_t letterboxGrey = 114;  // as YOLO is trained with
    const auto draw = [&]<typename Level>(ImageOf<Level>& image) {
        const std::int64_t white =
            sizeof(Level) == 1 ? byteWhite : steps_.white.value_or(deepWhite);
        const auto border = static_cast<Level>(
            steps_.fit == ImageFit::Letterbox ? letterboxGrey * white / byteWhite : 0);
        if (canvas.channels == 1) image = toGrey(image);
        image = resizeAndCrop(upright(std::move(image), photo.orientation), resized, canvas.size,
                              steps_.interpolation.value(), border);
        const Shape shape{1, canvas.size.height, canvas.size.width, canvas.channels};
        if constexpr (sizeof(Level) == 1) {
            return Tensor::of(shape, std::move(image.pixels));
        } else {
            return Tensor::of(
                shape, transformed<float>(image.pixels, [&](Level level) {
                    const float value =
                        static_cast<float>(level * byteWhite) / static_cast<float>(white);
                    if (isFloating(dtype_)) return value;
                    return std::round(dtype_ == DType::UInt8 ? std::min(value, 255.0F) : value);
                }));
        }
    };
    const Tensor pixels = std::visit(draw, photo.stored);
    return canvas.channelsFirst ? pixels.permuted({0, 3, 1, 2}) : pixels;
}

Result<Tensor> ImageLoader::loadMask(const Path& file, const Photo& photo,
                                     ImageSize resized) const {
    Image classes = LD_TRY_IN(fail("mask '{}'", file), decodeFile(file, decodeMask));
    const ImageSize size = uprightSize(photo);
    if (classes.size != size && classes.size == storedSize(photo))
        classes = upright(std::move(classes), photo.orientation);
    if (classes.size != size) {
        return fail("it is {} x {} pixels, but its mask is {} x {}", size.width, size.height,
                    classes.size.width, classes.size.height);
    }
    const std::uint8_t border = steps_.fit == ImageFit::Letterbox ? unlabelledPixel : 0;
    return Tensor::of(
        {1, input_.size.height, input_.size.width},
        resizeAndCrop(classes, resized, input_.size, Interpolation::Nearest, border).pixels);
}

/// The same part of the picture, at the output's size.
Result<Tensor> ImageLoader::loadTarget(const Path& file, ImageSize resized) const {
    const Canvas canvas = output_.value_or(input_);
    resized = {std::max(resized.height * canvas.size.height / input_.size.height, 1L),
               std::max(resized.width * canvas.size.width / input_.size.width, 1L)};
    return drawn(LD_TRY_IN(fail("target '{}'", file), decodeFile(file, decodeImage)), resized,
                 canvas);
}

Result<Record> ImageLoader::load(const Path& file, const Companions& companions) const {
    Photo photo = LD_TRY(decodeFile(file, decodeImage));
    if (const ImageSize said = companions.annotatedSize;
        said.width > 0 && said != uprightSize(photo)) {
        photo.orientation = 1;  // then the boxes were drawn on the pixels as they are stored
        if (const ImageSize size = storedSize(photo); said != size) {
            return fail("it is {} x {} pixels, but its annotations say {} x {}", size.width,
                        size.height, said.width, said.height);
        }
    }
    const ImageSize size = uprightSize(photo);
    const ImageSize resized = resizedSize(size, steps_.resize, input_.size, steps_.fit.value());
    Record record{.scene = sceneOf(size, resized, input_.size)};
    if (!companions.mask.empty()) record.label = LD_TRY(loadMask(companions.mask, photo, resized));
    if (!companions.target.empty()) record.target = LD_TRY(loadTarget(companions.target, resized));
    record.values = {drawn(std::move(photo), resized, input_)};
    return record;
}

}  // namespace lowerdeck
