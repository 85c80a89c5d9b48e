#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "compiler_core/base/tensor.h"

namespace lowerdeck {

/// How a node's activations and weights are stored. Weights have 8 bits unless the name says so.
enum class Precision : std::uint8_t { Float, Int8, Int16, Int16Weights4, Int16Weights16 };

inline constexpr std::array allPrecisions{Precision::Float, Precision::Int8, Precision::Int16,
                                          Precision::Int16Weights4, Precision::Int16Weights16};

/// "float", "int8", "int16", "16a4w" or "16a16w".
std::string_view toString(Precision precision);
/// Also takes the vendors' spellings, such as "16a8w", "a16w8" and "fp16", in any letter case.
std::optional<Precision> precisionNamed(std::string_view name);

DType activationType(Precision precision);
int weightBits(Precision precision);

}  // namespace lowerdeck
