#pragma once

#include "compiler_core/base/progress.h"
#include "device_connectors/bare_metal/gdb_client.h"

namespace lowerdeck::bare_metal {

/// Makes the target's RAM or flash hold the parts, and checks that it does. Only blocks that differ
/// are written; the rest of a flash block is left erased. Returns the bytes that it wrote.
Result<std::size_t> loadImage(GdbClient& gdb, std::span<const Placed> parts, std::string_view step,
                              const Progress& progress);

}  // namespace lowerdeck::bare_metal
