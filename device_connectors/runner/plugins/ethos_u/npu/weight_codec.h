#pragma once

#include <vector>

#include "device_connectors/runner/plugins/ethos_u/npu/memory.h"

namespace lowerdeck::npu {

/// Arm's format of Golomb-Rice codes, with a palette and runs of zeros. It stops after the slice
/// that brings it to `limit` weights.
std::vector<std::int16_t> decodeWeights(ConstMemory stream, std::size_t limit);

/// The U85's format for its fast decoder: 2, 4 or 8 bits a weight.
std::vector<std::int16_t> decodeFastWeights(ConstMemory stream);

}  // namespace lowerdeck::npu
