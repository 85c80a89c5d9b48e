#pragma once

#include <span>
#include <string>

#include "compiler_core/base/formats/byte_source.h"

namespace lowerdeck {

struct ZipMember {
    std::string name;
    ByteSourcePtr content;
};

/// Stores the members, uncompressed, in `file`, which the caller then commits. The same members
/// give the same bytes.
Result<void> writeZip(AtomicFile& file, std::span<const ZipMember> members);

}  // namespace lowerdeck
