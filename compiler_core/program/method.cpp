#include "compiler_core/program/method.h"

namespace lowerdeck {

Operands Instruction::operands() const {
    if (const auto* delegate = std::get_if<DelegateCall>(&call)) return delegate->inputs;
    Operands read;
    forEachOperand(std::get<KernelCall>(call).arguments,
                   [&](Operand each) { read.push_back(each); });
    return read;
}

Operand Method::owner(Operand operand) const {
    while (const std::optional<Operand>& next = slots[operand.index].aliasOf) operand = *next;
    return operand;
}

std::size_t Method::offsetOf(Operand operand) const {
    std::size_t offset = 0;
    for (; const std::optional<Operand>& next = slots[operand.index].aliasOf; operand = *next)
        offset += slots[operand.index].aliasOffset;
    return offset;
}

}  // namespace lowerdeck
