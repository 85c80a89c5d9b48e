#pragma once

#include <vector>

#include "compiler_core/base/files.h"

namespace lowerdeck {

struct ClipHeader {
    std::int64_t rate = 0;
    std::int64_t length = 0;  // in samples

    [[nodiscard]] std::int64_t lengthAt(std::int64_t newRate) const {
        return (length * newRate + rate - 1) / rate;
    }
};

/// Of a WAV or FLAC file.
Result<ClipHeader> readClipHeader(const Path& file);

/// Its first `maxLength` samples at that rate, from -1 to 1, with the channels averaged.
Result<std::vector<float>> readClip(const Path& file, std::int64_t rate, std::int64_t maxLength);

}  // namespace lowerdeck
