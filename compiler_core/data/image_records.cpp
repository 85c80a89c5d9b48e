#include <algorithm>
#include <map>

#include "compiler_core/base/formats/byte_source.h"
#include "compiler_core/data/folder.h"
#include "compiler_core/data/image.h"
#include "compiler_core/data/records.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

/// Turns an image file into what one input takes.
struct ImageLoader {
    ImageSize crop;
    std::int64_t channels = 0;
    bool channelsFirst = true;
    std::vector<std::int64_t> resize;
    Interpolation interpolation = Interpolation::Bilinear;

    /// `mask` may be empty.
    [[nodiscard]] Result<Record> load(const Path& file, const Path& mask) const;
};

Result<Image> decodeFile(const Path& file, Result<Image> (*decode)(std::span<const std::byte>)) {
    const ByteSourcePtr source = LD_TRY(FileSource::open(file));
    return decode(LD_TRY(source->read(0, source->size())).span());
}

Result<Record> ImageLoader::load(const Path& file, const Path& mask) const {
    Image image = LD_TRY(decodeFile(file, decodeImage));
    if (channels == 1) image = toGrey(image);
    const ImageSize resized = resizedSize(image.size, resize, crop);
    const Tensor pixels = Tensor::of({1, crop.height, crop.width, channels},
                                     resizeAndCrop(image, resized, crop, interpolation).pixels);
    Record record{.values = {channelsFirst ? pixels.permuted({0, 3, 1, 2}) : pixels}};
    if (mask.empty()) return record;

    const Image classes = LD_TRY_IN(fail("mask '{}'", mask), decodeFile(mask, decodeMask));
    if (classes.size != image.size) {
        return fail("it is {} x {} pixels, but its mask is {} x {}", image.size.width,
                    image.size.height, classes.size.width, classes.size.height);
    }
    record.label = Tensor::of({1, crop.height, crop.width},
                              resizeAndCrop(classes, resized, crop, Interpolation::Nearest).pixels);
    return record;
}

Result<void> requireSides(std::string_view setting, const std::vector<std::int64_t>& sides) {
    constexpr std::int64_t longestSide = 1 << 16;
    const auto sensible = [](std::int64_t side) { return side >= 1 && side <= longestSide; };
    if (sides.size() <= 2 && std::ranges::all_of(sides, sensible)) return {};
    return wrongCall("{} takes one or two sides of 1 to {} pixels, not {}", setting, longestSide,
                     sides);
}

Result<ImageLoader> loaderFor(const DataRequest& request) {
    if (request.inputs.size() != 1) {
        return fail("it holds images, but the model has {} inputs; use an .npz with x0, x1, ...",
                    request.inputs.size());
    }
    const TensorSpec& input = request.inputs.front();
    const Shape& shape = input.shape;
    const auto isChannelCount = [](std::int64_t extent) { return extent == 1 || extent == 3; };
    if (shape.size() != 4 || (!isChannelCount(shape[1]) && !isChannelCount(shape[3]))) {
        return fail("it holds images, but input '{}' has shape {}, not [N, 1 or 3, H, W]",
                    input.name, shape);
    }
    const Preprocessing settings = pixelPreprocessing(request);
    LD_TRY(requireSides("resize", settings.resize));
    LD_TRY(requireSides("crop", settings.crop));
    const bool first = isChannelCount(shape[1]);
    const ImageSize size = first ? ImageSize{shape[2], shape[3]} : ImageSize{shape[1], shape[2]};
    if (!settings.crop.empty() && ImageSize{settings.crop.front(), settings.crop.back()} != size) {
        return fail("the crop is {}, but input '{}' has shape {}", settings.crop, input.name,
                    shape);
    }
    return ImageLoader{.crop = size,
                       .channels = first ? shape[1] : shape[3],
                       .channelsFirst = first,
                       .resize = settings.resize,
                       .interpolation = settings.interpolation.value_or(Interpolation::Bilinear)};
}

std::string withoutExtension(const Path& file) {
    return file.parent_path() / file.stem();
}

/// Drops the images that have no mask, and returns the masks of the others.
Result<std::vector<Path>> pairWithMasks(Records& records, const Path& folder) {
    std::map<std::string, Path> byName;
    for (const std::string& file : withExtension(LD_TRY(listFolder(folder)).files, {".png"})) {
        byName.emplace(withoutExtension(file), folder / file);
    }
    std::vector<std::string> paired;
    std::vector<Path> masks;
    for (const std::string& image : records.names) {
        auto found = byName.find(withoutExtension(image));
        if (found == byName.end()) found = byName.find(withoutExtension(image) + "_mask");
        if (found == byName.end()) continue;
        paired.push_back(image);
        masks.push_back(found->second);
    }
    if (paired.empty()) {
        return fail("'{}' has no mask for any image, such as '{}.png'", folder,
                    withoutExtension(records.names.front()));
    }
    if (paired.size() < records.names.size()) {
        records.warnings.push_back(warning("{} of {} images have no mask, and were left out",
                                           records.names.size() - paired.size(),
                                           records.names.size()));
    }
    records.names = std::move(paired);
    return masks;
}

}  // namespace

Result<Records> openImages(const DataRequest& request, const Path& folder,
                           std::vector<std::string> files, const Path& maskFolder) {
    const ImageLoader loader = LD_TRY(loaderFor(request));
    Records records;
    records.names = std::move(files);
    std::vector<Path> masks;
    if (!maskFolder.empty()) masks = LD_TRY(pairWithMasks(records, maskFolder));
    records.count = records.names.size();
    records.kind = RecordKind::Images;
    records.read = [loader, folder, images = records.names, masks](std::size_t index) {
        return loader.load(folder / images[index], masks.empty() ? Path() : masks[index]);
    };
    return records;
}

}  // namespace lowerdeck
