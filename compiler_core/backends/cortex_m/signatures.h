#pragma once

#include <string_view>
#include <vector>

#include "compiler_core/program/contents.h"

namespace lowerdeck::cortex_m {

/// Which ExecuTorch release the kernels of a firmware are from.
enum class Release : std::uint8_t { None, V1Dot1, V1Dot5, V1Dot6 };
inline constexpr std::array<std::string_view, 4> releaseNames{"none", "1.1", "1.5", "1.6"};

/// "1.6.0" counts as "1.6".
std::optional<Release> releaseNamed(std::string_view name);

/// The parameters of "quantized_add", say, without `out`. Null if the release lacks the kernel.
const std::vector<std::string_view>* parametersOf(std::string_view kernel, Release release);

Result<void> requireKernels(const StoredMethod& method, std::string_view version);

}  // namespace lowerdeck::cortex_m
