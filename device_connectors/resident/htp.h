#pragma once

#include <optional>

#include "compiler_core/base/files.h"
#include "device_connectors/device.h"

// What a program for Qualcomm's HTP needs, and where the user's SDK has it.

namespace lowerdeck {

/// What a QNN program's compile spec asks of the device.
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
    /// What a device needs to run such a program.
    [[nodiscard]] Result<std::vector<Path>> librariesFor(const HtpNeeds& needs) const;
};

}  // namespace lowerdeck
