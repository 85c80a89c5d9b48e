#include "compiler_core/ir/scheme.h"

#include <algorithm>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

struct Facts {
    std::array<std::string_view, 3> names;  // ours, Qualcomm's and Arm's
    DType activations;
    int weightBits;
};

const Facts& factsOf(Precision precision) {
    static constexpr std::array<Facts, allPrecisions.size()> table{{
        {{"float", "fp16", "float"}, DType::Float32, 32},
        {{"int8", "8a8w", "a8w8"}, DType::Int8, 8},
        {{"int16", "16a8w", "a16w8"}, DType::Int16, 8},
        {{"16a4w", "16a4w", "a16w4"}, DType::Int16, 4},
        {{"16a16w", "16a16w", "a16w16"}, DType::Int16, 16},
    }};
    return table.at(static_cast<std::size_t>(precision));
}

}  // namespace

std::string_view toString(Precision precision) {
    return factsOf(precision).names[0];
}

std::optional<Precision> precisionNamed(std::string_view name) {
    const std::string plain = lowered(trimmed(name));
    for (const Precision precision : allPrecisions) {
        if (std::ranges::count(factsOf(precision).names, plain) > 0) return precision;
    }
    return {};
}

DType activationType(Precision precision) {
    return factsOf(precision).activations;
}

int weightBits(Precision precision) {
    return factsOf(precision).weightBits;
}

}  // namespace lowerdeck
