#include "compiler_core/ir/scheme.h"

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

std::string nameByParts(QuantScheme scheme) {
    return fmt::format(
        "{}{}a{}w{}", 8 * sizeOf(scheme.activations), scheme.dynamic ? "d" : "", scheme.weightBits,
        scheme.granularity == Granularity::Group ? fmt::format("-g{}", scheme.groupSize) : "");
}

}  // namespace

std::string toString(QuantScheme scheme) {
    if (scheme == schemes::fp32) return "float";
    if (scheme == schemes::a8w8) return "int8";
    if (scheme == schemes::dynamicInt8) return "dynamic-int8";
    if (scheme == schemes::dynamicInt4) return "8da4w";
    if (scheme == schemes::int8Weights) return "int8-weights";
    if (scheme == schemes::int4Table) return "int4-weights";
    return scheme == schemes::a16w8 ? "int16" : nameByParts(scheme);
}

std::optional<QuantScheme> schemeNamed(std::string_view name) {
    const std::string plain = lowered(trimmed(name));
    if (plain == "float" || plain == "fp16") return schemes::fp32;
    if (plain == "16a4w_block") return schemes::a16w4Blocks;
    for (const QuantScheme scheme : namedSchemes) {
        if (scheme == schemes::fp32) continue;
        const std::string arm =
            fmt::format("a{}w{}", 8 * sizeOf(scheme.activations), scheme.weightBits);
        if (plain == toString(scheme) || plain == nameByParts(scheme) ||
            (plain == arm && scheme.isStatic()))
            return scheme;
    }
    return {};
}

}  // namespace lowerdeck
