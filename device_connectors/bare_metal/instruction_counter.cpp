#include "device_connectors/bare_metal/instruction_counter.h"

namespace lowerdeck::bare_metal {

Result<bool> InstructionCounter::answer(std::uint32_t place, const Timeout& timeout) {
    if (place != awaited_) return false;
    const std::uint64_t now = LD_TRY(emulator_.instructions(timeout));
    LD_TRY(stop());
    if (place == function_) {
        atEntry_ = now;
        awaited_ = LD_TRY(gdb_.get(Register::Lr)) & ~1U;
    } else {
        sink_(now - atEntry_);
        awaited_ = function_;
    }
    LD_TRY(start());
    return true;
}

}  // namespace lowerdeck::bare_metal
