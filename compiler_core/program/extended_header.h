#pragma once

#include <flatbuffers/flatbuffers.h>

#include <cstring>

#include "compiler_core/base/bytes.h"

namespace lowerdeck {

/// Splices the header in after the root offset and the file identifier, and pads the whole up to
/// its `segmentBase`.
Bytes withExtendedHeader(const flatbuffers::FlatBufferBuilder& fb, const auto& header) {
    constexpr std::size_t prefix = 8;
    std::vector<std::uint8_t> file(header.segmentBase);
    std::memcpy(file.data(), fb.GetBufferPointer(), prefix);
    std::memcpy(&file[prefix], &header, sizeof header);
    std::memcpy(&file[prefix + sizeof header], fb.GetBufferPointer() + prefix,
                fb.GetSize() - prefix);
    flatbuffers::WriteScalar<std::uint32_t>(
        file.data(), flatbuffers::ReadScalar<std::uint32_t>(file.data()) + sizeof header);
    return Bytes::own(std::move(file));
}

}  // namespace lowerdeck
