#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "compiler_core/base/files.h"

namespace lowerdeck::qnn {

/// A release of Qualcomm's SDK. Binaries stay compatible across its patch levels.
struct QairtVersion {
    int major = 0;
    int minor = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): the zero is the compiler's own
    auto operator<=>(const QairtVersion&) const = default;
};

/// "2.51"
std::string toString(QairtVersion version);

/// The release whose build identifier a library, a context binary or a DLC holds.
std::optional<QairtVersion> qairtVersionIn(std::string_view content);
/// The same for a file, which may have a hundred megabytes: it is read in blocks, and once.
std::optional<QairtVersion> qairtVersionOfFile(const Path& library);

}  // namespace lowerdeck::qnn
