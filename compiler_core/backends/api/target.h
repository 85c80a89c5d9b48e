#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck {

/// A setting that only some targets have. Its value is text in Recipe::options.
struct TargetOption {
    std::string name;   // "memory_mode"
    std::string title;  // "Memory mode"
    std::string help;
    std::vector<std::string> choices;  // none for free text; "false" and "true" for a switch
    std::string fallback;
};

struct Target {
    std::string name;   // "ethos-u55-128"
    std::string title;  // "Ethos-U55-128"
    /// In order of preference. The last is always the CPU kernels.
    std::vector<const Backend*> backends;
    std::string family;  // groups a long list for people: "Arm Ethos-U"
    /// Those that its first back end runs. A recipe may ask for float in any case.
    std::vector<QuantScheme> precisions{schemes::fp32, schemes::a8w8};
    std::vector<TargetOption> options;
    bool floatIsHalf = false;  // its first back end computes float nodes in fp16
};

std::span<const Target> targets();
Result<const Target*> findTarget(std::string_view name);

/// Fails on a precision or an option that the target does not have.
Result<void> checkSettings(const Target& target, const Recipe& recipe);
/// The recipe's value for an option of its target, spelled as in `choices`, or else the fallback.
std::string optionOf(const Recipe& recipe, std::string_view name);

/// The values that Recipe::runtime may take, oldest first.
std::span<const std::string> runtimeVersions();
Result<void> checkRuntimeVersion(std::string_view version);
/// Whether the recipe's oldest runtime is older than `version`, which is one of those above.
bool mustRunBefore(const Recipe& recipe, std::string_view version);

}  // namespace lowerdeck
