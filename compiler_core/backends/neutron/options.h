#pragma once

#include "compiler_core/backends/api/options.h"

namespace lowerdeck::neutron {

inline constexpr std::string_view fetchOption = "fetch_constants_to_sram";
inline constexpr std::string_view kernelSelectionOption = "dump_kernel_selection_code";
inline constexpr std::string_view profilingOption = "use_profiling";

const std::vector<TargetOption>& targetOptions();
bool isOn(const Recipe& recipe, std::string_view option);

}  // namespace lowerdeck::neutron
