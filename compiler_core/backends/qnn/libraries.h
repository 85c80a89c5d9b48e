#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/sdks/qairt_version.h"

namespace lowerdeck::qnn {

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

}  // namespace lowerdeck::qnn
