// jpeglib.h needs FILE and size_t, and jerror.h needs jpeglib.h.
// clang-format off
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on
#include <png.h>

#include <array>
#include <csetjmp>
#include <cstring>

#include "compiler_core/data/image_formats.h"

namespace lowerdeck {
namespace {

constexpr int white = 255;

bool startsWith(std::span<const std::byte> file, std::string_view magic) {
    return std::string_view(reinterpret_cast<const char*>(file.data()), file.size())
        .starts_with(magic);
}

/// Both libraries report errors by a long jump, which runs no destructors. So all that needs one
/// lives here, outside the frame that calls `setjmp`.
struct Decoding {
    std::span<const std::byte> rest;
    Image image;
    int orientation = 1;
    std::string problem;
    std::jmp_buf escape{};

    [[noreturn]] void abandon(const char* reason) {
        problem = reason;
        std::longjmp(escape, 1);  // NOLINT(modernize-avoid-setjmp-longjmp): see above
    }

    void allocate(ImageSize size, std::int64_t channels) {
        if (size.height * size.width > maxPixels) abandon("it has too many pixels");
        image = Image::black(size, channels);
    }
};

[[noreturn]] void onJpegError(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> text{};
    jpeg->err->format_message(jpeg, text.data());
    static_cast<Decoding*>(jpeg->client_data)->abandon(text.data());
}

/// libjpeg only warns when data is missing, and fills in grey.
void onJpegWarning(j_common_ptr jpeg, int /*level*/) {
    const int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) onJpegError(jpeg);
}

bool readJpeg(jpeg_decompress_struct& jpeg, Decoding& decoding) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): exceptions must not cross C code
    if (setjmp(decoding.escape) != 0) return false;
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(decoding.rest.data()),
                 decoding.rest.size());
    jpeg_save_markers(&jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(&jpeg, TRUE);
    for (auto* marker = jpeg.marker_list; marker != nullptr && decoding.orientation == 1;
         marker = marker->next)
        decoding.orientation = exifOrientation({marker->data, marker->data_length});
    const bool inks = jpeg.out_color_space == JCS_CMYK;
    if (!inks) jpeg.out_color_space = JCS_RGB;
    decoding.allocate({jpeg.image_height, jpeg.image_width}, inks ? 4 : 3);
    jpeg_start_decompress(&jpeg);
    while (jpeg.output_scanline < jpeg.output_height) {
        JSAMPROW row = decoding.image.row(jpeg.output_scanline);
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    return true;
}

/// JPEG files hold the inks inverted, as Photoshop first wrote them.
Image fromInks(const Image& inks) {
    Image rgb = Image::black(inks.size, 3);
    for (std::size_t i = 0; i < rgb.pixels.size(); ++i) {
        const std::uint8_t* pixel = &inks.pixels[i / 3 * 4];
        rgb.pixels[i] = (pixel[i % 3] * pixel[3] + white / 2) / white;
    }
    return rgb;
}

Result<Photo> decodeJpeg(std::span<const std::byte> file) {
    Decoding decoding{.rest = file};
    jpeg_error_mgr errors{};
    jpeg_decompress_struct jpeg{.err = jpeg_std_error(&errors), .client_data = &decoding};
    errors.error_exit = onJpegError;
    errors.emit_message = onJpegWarning;
    const bool read = readJpeg(jpeg, decoding);
    jpeg_destroy_decompress(&jpeg);
    if (!read) return fail("the JPEG cannot be decoded: {}", decoding.problem);
    if (decoding.image.channels == 4) decoding.image = fromInks(decoding.image);
    return Photo{std::move(decoding.image), decoding.orientation};
}

void onPngError(png_structp png, png_const_charp reason) {
    static_cast<Decoding*>(png_get_error_ptr(png))->abandon(reason);
}

void onPngRead(png_structp png, png_bytep buffer, std::size_t count) {
    Decoding& decoding = *static_cast<Decoding*>(png_get_io_ptr(png));
    if (count > decoding.rest.size()) decoding.abandon("it is cut short");
    std::memcpy(buffer, decoding.rest.data(), count);
    decoding.rest = decoding.rest.subspan(count);
}

bool readPng(png_structp png, png_infop info, bool asMask, Decoding& decoding) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): exceptions must not cross C code
    if (setjmp(decoding.escape) != 0) return false;
    png_set_read_fn(png, &decoding, onPngRead);
    png_read_info(png, info);
    png_uint_32 length = 0;
    if (png_bytep exif = nullptr; png_get_eXIf_1(png, info, &length, &exif) != 0)
        decoding.orientation = exifOrientation({exif, length});
    png_set_strip_alpha(png);
    if (asMask) {
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_swap(png);
        png_set_gray_to_rgb(png);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const ImageSize size{png_get_image_height(png, info), png_get_image_width(png, info)};
    decoding.allocate(size, png_get_channels(png, info) * png_get_bit_depth(png, info) / 8);
    for (std::int64_t i = 0; i < passes * size.height; ++i) {
        png_read_row(png, decoding.image.row(i % size.height), nullptr);
    }
    return true;
}

/// The channels of a mask count bytes, so 16-bit grey has two.
Result<Photo> decodePng(std::span<const std::byte> file, bool asMask) {
    Decoding decoding{.rest = file};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoding, onPngError,
                                             [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);
    const bool read = info != nullptr && readPng(png, info, asMask, decoding);
    png_destroy_read_struct(&png, &info, nullptr);
    if (!read) return fail("the PNG cannot be decoded: {}", decoding.problem);
    Image& bytes = decoding.image;
    if (asMask || bytes.channels == 3) return Photo{std::move(bytes), decoding.orientation};
    DeepImage deep = DeepImage::black(bytes.size, 3);
    std::memcpy(deep.pixels.data(), bytes.pixels.data(), bytes.pixels.size());
    return Photo{std::move(deep), decoding.orientation};
}

}  // namespace

Result<Photo> decodeImage(std::span<const std::byte> file) {
    if (startsWith(file, "\xff\xd8")) return decodeJpeg(file);
    if (startsWith(file, "\x89PNG")) return decodePng(file, false);
    if (startsWith(file, "BM"))
        return LD_TRY_IN(fail("the BMP cannot be decoded"), decodeBmp(file));
    if (startsWith(file, "RIFF"))
        return LD_TRY_IN(fail("the WebP cannot be decoded"), decodeWebp(file));
    if (startsWith(file, "II") || startsWith(file, "MM"))
        return LD_TRY_IN(fail("the TIFF cannot be decoded"), decodeTiff(file));
    return file.empty() ? fail("the file is empty") : fail("it is no JPEG, PNG, BMP, TIFF or WebP");
}

Result<Image> decodeMask(std::span<const std::byte> file) {
    if (!startsWith(file, "\x89PNG")) return fail("it is not a PNG");
    Image stored = std::get<Image>(LD_TRY(decodePng(file, true)).stored);
    if (stored.channels == 1) return stored;
    Image mask = Image::black(stored.size, 1);
    for (std::size_t i = 0; i < mask.pixels.size(); ++i) {
        const std::uint8_t* pixel = &stored.pixels[i * stored.channels];
        if (stored.channels == 2 && pixel[0] != 0) return fail("it has class numbers above 255");
        if (stored.channels != 2 &&
            (stored.channels != 3 || pixel[0] != pixel[1] || pixel[1] != pixel[2])) {
            return fail("it holds colours; save class numbers as grey values or palette indices");
        }
        mask.pixels[i] = pixel[1];
    }
    return mask;
}

}  // namespace lowerdeck
