#pragma once

#include <optional>

#include "compiler_core/base/files.h"
#include "device_connectors/batch/samples.h"
#include "device_connectors/formats/tar.h"
#include "device_connectors/resident/htp.h"

// The user's runners, as they lie on this computer.

namespace lowerdeck::batch {

enum class RunnerKind : std::uint8_t {
    Ours,      // lowerdeck-runner
    Portable,  // executor_runner
    Qnn        // qnn_executor_runner
};

/// A runner, with the libraries of its build that it needs.
struct Kit {
    RunnerKind kind = RunnerKind::Portable;
    Path file;
    std::string abi;
    Files files;  // the runner is under `abilities.name`, which needs no quoting
    Abilities abilities;
    std::vector<std::string> flags;  // those of its optional ones that it has
    std::map<Path, std::filesystem::file_time_type> sources;

    [[nodiscard]] bool has(std::string_view flag) const;
    /// Whether one of its files was rebuilt since it was read.
    [[nodiscard]] bool isOutdated() const;
};

/// The runners in a build folder of ExecuTorch or of ours, in the order that they are preferred.
Result<std::vector<Path>> runnersIn(const Path& buildFolder);
/// Its libraries are looked for beside it, and then anywhere in `buildFolder`, which may be empty.
Result<Kit> readKit(const Path& runner, const Path& buildFolder);

}  // namespace lowerdeck::batch
