#pragma once

#include <map>
#include <string>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/result.h"

// Many files in one transfer, in the only formats that every phone's own tools know.

namespace lowerdeck::batch {

using Files = std::map<std::string, Bytes>;

/// Every member can be executed.
Result<Bytes> writeTar(const Files& files);
/// The plain files in it. Errors say what is wrong with "it".
Result<Files> readTar(const Bytes& tar);

/// What `cksum` prints for these bytes on its standard input: "4294967295 0".
std::string checksumLine(const Bytes& bytes);

}  // namespace lowerdeck::batch
