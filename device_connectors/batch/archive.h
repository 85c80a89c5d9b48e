#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/result.h"

// Many files in one transfer, in the only formats that every phone's own tools know.

namespace lowerdeck::batch {

using Files = std::map<std::string, Bytes>;

std::size_t sizeOf(const Files& files);

/// A tar file in pieces that share the contents. Every member can be executed.
Result<std::vector<Bytes>> writeTar(const Files& files);
/// The plain files in it. Errors say what is wrong with "it".
Result<Files> readTar(const Bytes& tar);

/// What `cksum` prints for these bytes on its standard input: "4294967295 0".
std::string checksumLine(std::span<const Bytes> pieces);

}  // namespace lowerdeck::batch
