#include "compiler_core/recipe/data_source.h"

#include <algorithm>
#include <array>

namespace lowerdeck {

constexpr std::array<std::string_view, 3> interpolationNames{"bilinear", "bicubic", "nearest"};

std::string_view toString(Interpolation interpolation) {
    return interpolationNames.at(static_cast<std::size_t>(interpolation));
}

std::optional<Interpolation> interpolationNamed(std::string_view name) {
    const auto* found = std::ranges::find(interpolationNames, name);
    if (found == interpolationNames.end()) return std::nullopt;
    return static_cast<Interpolation>(found - interpolationNames.begin());
}

std::string_view toString(DataLayout layout) {
    return std::array{"auto", "nchw", "nhwc"}.at(static_cast<std::size_t>(layout));
}

}  // namespace lowerdeck
