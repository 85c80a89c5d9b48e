#pragma once

#include <string_view>
#include <vector>

#include "compiler_core/backends/api/options.h"

namespace lowerdeck::qnn {

const std::vector<TargetOption>& targetOptions();
bool isOn(const Recipe& recipe, std::string_view option);

inline constexpr std::string_view sharedBufferOption = "shared_buffer";

/// Fails on options that contradict each other.
Result<void> checkOptions(const Recipe& recipe);

/// The compile spec: the QnnExecuTorchOptions that both the SDK and the device are started with.
Bytes writeSpec(const Recipe& recipe, bool computesInFp16);

inline constexpr std::string_view specKey = "qnn_compile_spec";

}  // namespace lowerdeck::qnn
