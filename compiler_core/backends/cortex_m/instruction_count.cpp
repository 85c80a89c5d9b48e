#include "compiler_core/backends/cortex_m/instruction_count.h"

namespace lowerdeck::cortex_m {

double instructionsOf(const Method& method, const Instruction& instruction, bool helium) {
    const bool isFast = std::get<KernelCall>(instruction.call).op.starts_with("cortex_m::");
    const auto elements = elementCount(method.slots[instruction.results[0].index].type.shape);
    return 500 + static_cast<double>(elements) * (isFast && helium ? 8 : 40);
}

}  // namespace lowerdeck::cortex_m
