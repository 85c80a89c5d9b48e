#pragma once

#include <cstddef>
#include <span>

namespace lowerdeck::runner {

enum class Outcome : unsigned char { Computed, Undefined, Refused };

/// What run-partition calls in a plug-in. The inputs come first among the tensors.
extern "C" [[gnu::visibility("default")]] Outcome lowerdeckRunPartition(
    std::span<const std::byte> file, std::span<const std::span<std::byte>> tensors);

}  // namespace lowerdeck::runner
