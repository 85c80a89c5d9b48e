#pragma once

#include <optional>

#include "compiler_core/base/files.h"
#include "device_connectors/batch/samples.h"
#include "device_connectors/formats/tar.h"

// The user's runners and Qualcomm's libraries, as they lie on this computer.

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

/// What a QNN program's compile spec asks of the phone.
struct HtpNeeds {
    std::string chip;  // "SM8650"
    int architecture = 0;
    bool sharedBuffer = false;
    bool onlinePrepare = false;
    int profileLevel = 0;
    /// Every inference then needs room in the tracer's buffer, or the runtime aborts.
    bool dumpsTensors = false;
};

/// None for a program with no QNN partition.
Result<std::optional<HtpNeeds>> htpNeedsOf(const ProgramFacts& facts);
/// "SM8650" for "SM8650-AB"; none for a chip that ExecuTorch does not list.
std::optional<std::string> knownChip(std::string_view name);

struct QnnSdk {
    Path root;  // empty if the user has none
    std::string platform;

    [[nodiscard]] Path backendLibrary() const { return root / "lib" / platform / "libQnnHtp.so"; }
    /// What a phone needs to run such a program.
    [[nodiscard]] Result<std::vector<Path>> librariesFor(const HtpNeeds& needs) const;
};

}  // namespace lowerdeck::batch
