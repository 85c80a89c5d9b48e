#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/backends/api/backend.h"
#include "compiler_core/backends/api/options.h"
#include "compiler_core/backends/api/speed.h"

namespace lowerdeck {

/// Which groups of operators become one node, because the first back end runs them better so.
struct Fusions {
    /// Elementwise functions of one tensor.
    enum class Functions : std::uint8_t {
        None,
        Fitted,  // where it lacks one of their operators
        Tables,  // all
    };
    Functions functions = Functions::None;
    bool norms = false;
    bool masks = false;  // a softmax's mask is bounded, so that 16 bits hold it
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
    bool anyProcessor = false;  // its programs need no particular chip, and may have dynamic shapes
    bool microcontroller = false;
    bool compressesWeights = false;   // fewer distinct values take less flash
    bool skipsSparseWeights = false;  // its NPU is faster where two of every four are zero
    Fusions fusions;
    Speed speed;

    /// The preferred back end, whose share of a model is reported. Without another it is the
    /// fallback.
    [[nodiscard]] const Backend* accelerator() const { return backends.front(); }
    /// The kernels that take whatever the others refuse.
    [[nodiscard]] const Backend* fallback() const { return backends.back(); }
    [[nodiscard]] bool hasAccelerator() const { return accelerator() != fallback(); }
};

/// The target without the back ends that the recipe says the device lacks.
Target availableUnder(Target target, const Recipe& recipe);

/// Fails on a precision or an option that the target does not have.
Result<void> checkSettings(const Target& target, const Recipe& recipe);

Result<void> checkRuntimeVersion(std::string_view version);
/// Whether the recipe's oldest runtime is older than `version`, which is one of those above.
bool mustRunBefore(const Recipe& recipe, std::string_view version);

}  // namespace lowerdeck
