#pragma once

#include "compiler_core/data/image.h"

// What the decoders of the image formats share.

namespace lowerdeck {

inline constexpr std::int64_t maxPixels = 1 << 28;

/// From an EXIF block, with or without JPEG's header. It is 1 if there is none.
int exifOrientation(std::span<const unsigned char> block);

Result<Photo> decodeBmp(std::span<const std::byte> file);
Result<Photo> decodeTiff(std::span<const std::byte> file);
Result<Photo> decodeWebp(std::span<const std::byte> file);

}  // namespace lowerdeck
