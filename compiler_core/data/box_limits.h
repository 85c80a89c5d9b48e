#pragma once

#include <cstdint>

namespace lowerdeck {

/// Bounds class numbers where neither the model's head nor the data set counts the classes.
inline constexpr std::int64_t maxBoxClasses = 1 << 16;

}  // namespace lowerdeck
