#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/backends/api/backend.h"
#include "compiler_core/backends/api/options.h"

namespace lowerdeck {

/// What bounds an NPU whose multipliers outrun its memory, in the time of one multiply-accumulate.
struct NpuLimits {
    double perElement = 0;    // written, or summed
    double perWeight = 0;     // streamed in
    double perDepthwise = 0;  // multiply-accumulate
};

struct Target {
    std::string name;   // "ethos-u55-128"
    std::string title;  // "Ethos-U55-128"
    /// In order of preference; delegates and kernels may alternate.
    std::vector<const Backend*> backends;
    std::string family;  // groups a long list for people: "Arm Ethos-U"
    /// Those that its accelerator runs. A recipe may ask for float in any case.
    std::vector<QuantScheme> precisions{schemes::fp32, schemes::a8w8};
    std::vector<TargetOption> options;
    bool floatIsHalf = false;   // its accelerator computes float nodes in fp16
    bool anyProcessor = false;  // its programs need no particular chip
    std::optional<NpuLimits> limits;

    /// The preferred back end, whose share of a model is reported. Without another it is the
    /// fallback.
    [[nodiscard]] const Backend* accelerator() const { return backends.front(); }
    /// The kernels that take whatever the others refuse.
    [[nodiscard]] const Backend* fallback() const { return backends.back(); }
    [[nodiscard]] bool hasAccelerator() const { return accelerator() != fallback(); }
};

/// Fails on a precision or an option that the target does not have.
Result<void> checkSettings(const Target& target, const Recipe& recipe);

Result<void> checkRuntimeVersion(std::string_view version);
/// Whether the recipe's oldest runtime is older than `version`, which is one of those above.
bool mustRunBefore(const Recipe& recipe, std::string_view version);

}  // namespace lowerdeck
