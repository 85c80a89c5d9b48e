#pragma once

#include <string_view>
#include <vector>

#include "compiler_core/backends/api/family.h"

// ExecuTorch's CMSIS-NN kernels.
namespace lowerdeck::cortex_m {

/// What a target takes for granted where its recipe does not say.
enum class Firmware : std::uint8_t { Helium, Dsp, WithoutKernels };

Family family();
const Backend& backendFor(Firmware usual);
const std::vector<TargetOption>& optionsFor(Firmware usual);

/// Puts the kernels before the target's portable ones, with their options and their speed.
void addKernels(Target& target, Firmware usual);

inline constexpr std::string_view kernelsOption = "cortex_m_kernels";
inline constexpr std::string_view heliumOption = "helium";

/// For an NPU that may sit beside a core that runs Linux, which has none of these kernels.
const TargetOption& directDriveOption();

}  // namespace lowerdeck::cortex_m
