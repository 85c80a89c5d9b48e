#pragma once

#include <optional>
#include <string_view>

#include "app/workbench/diagnosis/diagnosis.h"
#include "compiler_core/diagnose/check.h"

namespace lowerdeck {

enum class Reference : std::uint8_t {
    Simulation,   // the same graph in LibTorch
    CpuKernels,   // the same graph on this computer's ExecuTorch runtime, with nothing delegated
    Float,        // the float model in LibTorch
    OtherRecipe,  // on the same device
};

/// "simulation", "cpu", "float" or "recipe".
std::string_view toString(Reference reference);
/// Any but another recipe, which a name alone does not give.
std::optional<Reference> referenceNamed(std::string_view name);

struct CompareOptions : DiagnosisOptions {
    Reference reference = Reference::Simulation;
    Recipe otherRecipe;
    /// With none: all-close in float32, and otherwise 20 dB, and 6 dB on the worst sample.
    Limits limits;
    Expectations expectations;
};

/// Holds a build on `device` against a reference. A miss is no
/// failure; see Comparison::misses. All samples are used. With expectations but no data and no
/// limits, nothing is run.
Result<Comparison> compare(Builder& builder, const BuildPtr& build, Device& device,
                           const CompareOptions& options, const Progress& progress = {});

/// Whether `compare` runs the program.
bool runsProgram(const CompareOptions& options);

}  // namespace lowerdeck
