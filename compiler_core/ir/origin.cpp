#include "compiler_core/ir/origin.h"

#include <fmt/core.h>

#include <algorithm>

namespace lowerdeck {

std::string Origin::location() const {
    if (file.empty()) return {};
    return fmt::format("{}:{}", file.substr(file.find_last_of("/\\") + 1), line);
}

Origins merged(Origins first, const Origins& second) {
    for (const OriginPtr& origin : second) {
        if (!isAmong(origin, first)) first.push_back(origin);
    }
    return first;
}

std::string toString(const Origin& origin) {
    const std::string location = origin.location();
    return fmt::format("node '{}' ({}{}{})", origin.name, origin.kind, location.empty() ? "" : ", ",
                       location);
}

}  // namespace lowerdeck
