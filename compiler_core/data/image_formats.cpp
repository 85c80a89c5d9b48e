#include "compiler_core/data/image_formats.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#include <libexif/exif-data.h>
#include <stb/stb_image.h>
#include <tiffio.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "compiler_core/base/formats/memory_file.h"

namespace lowerdeck {
namespace {

template <typename T, typename Result>
auto owned(T* pointer, Result (*release)(T*)) {
    return std::unique_ptr<T, Result (*)(T*)>(pointer, release);
}

Result<void> requireSensible(ImageSize size) {
    if (size.height < 1 || size.width < 1) return fail("it has no pixels");
    if (size.height > maxPixels / size.width) return fail("it has too many pixels");
    return {};
}

const unsigned char* bytesOf(std::span<const std::byte> file) {
    return reinterpret_cast<const unsigned char*>(file.data());
}

TIFF* openTiff(MemoryFile& file) {
    // Its handlers would print, and every failure shows in a result.
    static const bool silenced =
        (TIFFSetErrorHandler(nullptr), TIFFSetWarningHandler(nullptr), true);
    static_cast<void>(silenced);
    return TIFFClientOpen(
        "", "rm", &file,
        [](thandle_t it, void* to, tmsize_t count) -> tmsize_t {
            return MemoryFile::of(it).read(to, count);
        },
        [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; },
        [](thandle_t it, toff_t offset, int from) -> toff_t {
            return MemoryFile::of(it).seek(static_cast<std::int64_t>(offset), from);
        },
        [](thandle_t) { return 0; },
        [](thandle_t it) -> toff_t { return MemoryFile::of(it).bytes.size(); }, nullptr, nullptr);
}

template <typename Value>
Value fieldOf(TIFF* tiff, std::uint32_t tag) {
    Value value{};
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

Result<DeepImage> readDeepTiff(TIFF* tiff, ImageSize size) {
    const std::int64_t samples = fieldOf<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL);
    const auto colours = fieldOf<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC);
    const bool isRgb = colours == PHOTOMETRIC_RGB && samples >= 3;
    if ((!isRgb && colours != PHOTOMETRIC_MINISBLACK) || samples > 4 || TIFFIsTiled(tiff) != 0 ||
        TIFFScanlineSize(tiff) != 2 * samples * size.width)
        return fail("at 16 bits it must be grey or RGB, interleaved and in strips");
    DeepImage image = DeepImage::black(size, 3);
    std::vector<std::uint16_t> line(samples * size.width);
    for (std::int64_t y = 0; y < size.height; ++y) {
        if (TIFFReadScanline(tiff, line.data(), y) < 0) return fail("it is damaged");
        for (std::int64_t i = 0; i < 3 * size.width; ++i)
            image.row(y)[i] = line[i / 3 * samples + (isRgb ? i % 3 : 0)];
    }
    return image;
}

}  // namespace

int exifOrientation(std::span<const unsigned char> block) {
    std::vector<unsigned char> headed{'E', 'x', 'i', 'f', 0, 0};
    if (block.size() <= headed.size()) return 1;
    if (std::ranges::equal(block.first(headed.size()), headed)) headed.clear();
    appendRange(headed, block);
    const auto exif = owned(exif_data_new_from_data(headed.data(), headed.size()), exif_data_unref);
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

Result<Photo> decodeBmp(std::span<const std::byte> file) {
    const auto length = static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX));
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(bytesOf(file), length, &width, &height, &channels) == 0)
        return fail("its header is damaged, or it is compressed");
    const ImageSize size{std::abs(std::int64_t{height}), width};
    LD_TRY(requireSensible(size));
    // The library would fill in what is missing. Bytes 10 and 28 say where pixels start, and their
    // bits.
    const auto byteAt = [&](int at) -> std::int64_t { return at < length ? bytesOf(file)[at] : 0; };
    const std::int64_t bits = byteAt(byteAt(14) == 12 ? 24 : 28);
    if (bits == 0 ||
        byteAt(10) + 256 * byteAt(11) + size.height * ((size.width * bits + 7) / 8) > length)
        return fail("it is cut short");
    const auto pixels =
        owned<void>(stbi_load_from_memory(bytesOf(file), length, &width, &height, &channels, 3),
                    stbi_image_free);
    if (!pixels) return fail("it is damaged");
    Image image = Image::black({height, width}, 3);
    std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size());
    return Photo{std::move(image)};
}

Result<Photo> decodeTiff(std::span<const std::byte> file) {
    MemoryFile memory{file};
    const auto tiff = owned(openTiff(memory), TIFFClose);
    if (!tiff) return fail("its header is damaged");
    const ImageSize size{fieldOf<std::uint32_t>(tiff.get(), TIFFTAG_IMAGELENGTH),
                         fieldOf<std::uint32_t>(tiff.get(), TIFFTAG_IMAGEWIDTH)};
    LD_TRY(requireSensible(size));
    const int orientation = fieldOf<std::uint16_t>(tiff.get(), TIFFTAG_ORIENTATION);
    const int bits = fieldOf<std::uint16_t>(tiff.get(), TIFFTAG_BITSPERSAMPLE);
    if (fieldOf<std::uint16_t>(tiff.get(), TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_UINT || bits > 16)
        return fail("it holds floats, signed numbers or over 16 bits; save such values as an .npz");
    if (bits == 16) {
        DeepImage deep = LD_TRY(readDeepTiff(tiff.get(), size));
        return Photo{std::move(deep), orientation};
    }
    // Asked for the file's own orientation, the library leaves the rows as they are stored.
    std::vector<std::uint32_t> rgba(size.height * size.width);
    if (TIFFReadRGBAImageOriented(tiff.get(), size.width, size.height, rgba.data(), orientation,
                                  1) == 0)
        return fail("it is damaged");
    Image image = Image::black(size, 3);
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
        image.pixels[i] = rgba[i / 3] >> (i % 3 * 8);
    return Photo{std::move(image), orientation};
}

Result<Photo> decodeWebp(std::span<const std::byte> file) {
    int width = 0;
    int height = 0;
    if (WebPGetInfo(bytesOf(file), file.size(), &width, &height) == 0)
        return fail("its header is damaged");
    LD_TRY(requireSensible({height, width}));
    Image image = Image::black({height, width}, 3);
    if (WebPDecodeRGBInto(bytesOf(file), file.size(), image.pixels.data(), image.pixels.size(),
                          3 * width) == nullptr)
        return fail("it is damaged or animated");
    Photo photo{std::move(image)};
    const WebPData data{bytesOf(file), file.size()};
    const auto chunks = owned(WebPDemux(&data), WebPDemuxDelete);
    if (WebPChunkIterator exif; chunks && WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &exif) != 0)
        photo.orientation = exifOrientation({exif.chunk.bytes, exif.chunk.size});
    return photo;
}

}  // namespace lowerdeck
