#include "compiler_core/execute/out_variants.h"

#include <algorithm>
#include <array>
#include <functional>

namespace lowerdeck {
namespace {

constexpr std::array portableKernels = std::to_array<std::string_view>({
#include <kernels/portable.inc>
});

bool isTensorOption(const Parameter& parameter) {
    return parameter.name == "dtype" || parameter.name == "layout" || parameter.name == "device" ||
           parameter.name == "pin_memory";
}

}  // namespace

bool isOutVariant(const Schema& out, const Schema& functional) {
    auto next = out.parameters.begin();
    for (const Parameter& parameter : functional.parameters) {
        if (next != out.parameters.end() && next->name == parameter.name &&
            next->type == parameter.type) {
            ++next;
        } else if (!isTensorOption(parameter)) {
            return false;
        }
    }
    return next != out.parameters.end() &&
           std::all_of(next, out.parameters.end(), std::mem_fn(&Parameter::isOut));
}

const Schema* portableOutVariant(const Schema& functional) {
    // The runtime has no views: each has a variant that copies.
    std::string prefix(functional.baseName());
    prefix += functional.mayReturnView ? "_copy." : ".";
    for (const std::string_view kernel : portableKernels) {
        if (!kernel.starts_with(prefix)) continue;
        const Schema* out = findSchema(std::string(kernel));
        if (out != nullptr && isOutVariant(*out, functional)) return out;
    }
    return nullptr;
}

bool hasPortableKernel(const std::string& op) {
    const Schema* functional = findSchema(op);
    return functional != nullptr && portableOutVariant(*functional) != nullptr;
}

}  // namespace lowerdeck
