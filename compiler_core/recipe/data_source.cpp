#include "compiler_core/recipe/data_source.h"

#include <algorithm>
#include <array>

namespace lowerdeck {
namespace {

using Names = std::array<std::string_view, 3>;

constexpr Names interpolationNames{"bilinear", "bicubic", "nearest"};
constexpr Names layoutNames{"auto", "nchw", "nhwc"};

template <typename Enum>
std::optional<Enum> named(const Names& names, std::string_view name) {
    const auto* found = std::ranges::find(names, name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::string_view toString(Interpolation interpolation) {
    return interpolationNames.at(static_cast<std::size_t>(interpolation));
}

std::optional<Interpolation> interpolationNamed(std::string_view name) {
    return named<Interpolation>(interpolationNames, name);
}

std::string_view toString(DataLayout layout) {
    return layoutNames.at(static_cast<std::size_t>(layout));
}

std::optional<DataLayout> dataLayoutNamed(std::string_view name) {
    return named<DataLayout>(layoutNames, name);
}

}  // namespace lowerdeck
