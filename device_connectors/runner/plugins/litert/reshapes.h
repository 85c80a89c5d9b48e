#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace lowerdeck::litert {

struct GuardedFile {
    std::vector<std::uint8_t> bytes;
    std::size_t addedOutputs = 0;  // after the model's own
};

/// LiteRT lets a reshape share its input's memory, and may then compute in place on the result
/// while that input still has readers. It shares nothing with an output, so this makes the result
/// of every reshape one. `file` must be a verified .tflite file.
GuardedFile withReshapesAsOutputs(std::span<const std::byte> file);

}  // namespace lowerdeck::litert
