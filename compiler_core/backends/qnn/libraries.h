#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "compiler_core/backends/toolbox.h"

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

/// Qualcomm's libraries for this computer.
struct Libraries {
    Path folder;
    std::optional<QairtVersion> version;

    /// LD_LIBRARY_PATH for a process that is to load them.
    [[nodiscard]] std::string searchPath() const;
};

/// Those under QNN_SDK_ROOT if it is set, or else the installed ones. Fails if they are known not
/// to work with the ExecuTorch that compiles and emulates.
Result<Libraries> findLibraries(const Toolbox& tools);

/// Fails if that release of ExecuTorch is known not to start with that release of the SDK.
Result<void> checkPair(std::string_view executorch, QairtVersion qairt);

/// Fails, naming the library and both versions, if it is older than the SDK that made `payload`.
/// `library` is the content of a device's libQnnHtp.so. An unknown version passes.
Result<void> checkDeviceLibrary(const Bytes& payload, std::string_view name, const Bytes& library);

}  // namespace lowerdeck::qnn
