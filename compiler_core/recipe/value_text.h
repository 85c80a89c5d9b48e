#pragma once

#include <charconv>
#include <cmath>
#include <optional>

#include "compiler_core/base/result.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {

inline Error wrongValue(std::string_view flag, std::string_view expected, std::string_view given) {
    return fail("{} needs {}, not '{}'", flag, expected, given).as(ErrorKind::WrongCall);
}

template <typename Number>
std::optional<Number> parsed(std::string_view text) {
    text = trimmed(text);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool whole = error == std::errc() && end == text.data() + text.size();
    return whole && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace lowerdeck
