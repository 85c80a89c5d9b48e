#include "compiler_core/backends/cortex_m/instruction_count.h"

#include "compiler_core/backends/cortex_m/rates.h"

namespace lowerdeck::cortex_m {

double instructionsOf(const Method& method, const Instruction& instruction, bool helium) {
    const Loops loops = loopsOf(method, instruction, helium);
    return ratesOf(loops.path, helium).of(loops);
}

double loggingOf(const Instruction& instruction) {
    const std::string& kernel = std::get<KernelCall>(instruction.call).op;
    if (kernel == "cortex_m::quantized_add.out") return 33'700;
    return kernel == "cortex_m::quantized_linear.out" ? 27'000 : 0;
}

}  // namespace lowerdeck::cortex_m
