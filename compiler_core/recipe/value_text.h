#pragma once

#include <cmath>
#include <optional>

#include "compiler_core/base/result.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {

inline Error wrongValue(std::string_view flag, std::string_view expected, std::string_view given) {
    return wrongCall("{} needs {}, not '{}'", flag, expected, given);
}

template <typename Number>
std::optional<Number> parsed(std::string_view text) {
    const std::optional<Number> number = toNumber<Number>(trimmed(text));
    return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace lowerdeck
