#pragma once

#include "compiler_core/recipe/value_text.h"

// From a flag's text to its value.

namespace lowerdeck {

inline Result<std::int64_t> countOf(std::string_view flag, std::string_view text) {
    const std::int64_t count = parsed<std::int64_t>(text).value_or(0);
    if (count < 1) return wrongValue(flag, "a whole number from 1 up", text);
    return count;
}

/// "4096", "256K", "1.5 MiB". K and M count in 1,024s, as a chip's memory does.
inline Result<std::size_t> bytesOf(std::string_view flag, std::string_view text) {
    const std::size_t end = std::min(text.find_first_of("kKmMgGbB"), text.size());
    const std::string unit = lowered(trimmed(text.substr(end)));
    const double number = parsed<double>(text.substr(0, end)).value_or(0);
    double factor = 1;
    for (const std::string prefix : {"", "k", "m", "g"}) {
        const bool fits = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
        if (fits && number * factor >= 1 && number * factor < 1e15)
            return static_cast<std::size_t>(number * factor);
        factor *= 1024;
    }
    return wrongValue(flag, "a size such as 65536, 256K or 2M", text);
}

}  // namespace lowerdeck
