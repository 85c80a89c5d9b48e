#include "compiler_core/memory/sharing.h"

namespace lowerdeck {
namespace {

constexpr std::size_t npuAlignment = 16;

/// Whether all that lies at one index of `dim` is one run of bytes.
bool isOutermost(const TensorType& type, std::int64_t dim) {
    return type.order == DimOrder::Contiguous && dim >= 0 && dim < type.rank() &&
           type.byteSize() > 0 && elementCount({type.shape.begin(), type.shape.begin() + dim}) == 1;
}

bool ownsMemory(const Method& method, Operand operand) {
    return !method.slots[operand.index].aliasOf && !method.isStored(operand);
}

void layInto(Method& method, Operand part, Operand whole, std::size_t offset) {
    method.slots[part.index].aliasOf = whole;
    method.slots[part.index].aliasOffset = offset;
}

bool aliasSlice(Method& method, const KernelCall& call, Operand result) {
    const auto from = std::get<Operand>(call.arguments[0]);
    const auto* dim = std::get_if<std::int64_t>(&call.arguments[1]);
    const auto* begin = std::get_if<std::int64_t>(&call.arguments[2]);
    const auto* step = std::get_if<std::int64_t>(&call.arguments[4]);
    const TensorType& type = method.slots[from.index].type;
    if (dim == nullptr || begin == nullptr || step == nullptr || *begin < 0 || *step != 1 ||
        !isOutermost(type, *dim) || method.isStored(from) || !ownsMemory(method, result) ||
        method.bytesOf(result) == 0)
        return false;
    const std::size_t offset = type.byteSize() / type.shape[*dim] * *begin;
    if (offset % npuAlignment != 0) return false;
    layInto(method, result, from, offset);
    return true;
}

bool aliasParts(Method& method, const KernelCall& call, Operand result) {
    const TensorType& type = method.slots[result.index].type;
    if (!isOutermost(type, std::get<std::int64_t>(call.arguments[1])) || method.isStored(result))
        return false;
    Operands owners;
    for (const Operand part : std::get<Operands>(call.arguments[0])) {
        const Operand owner = method.owner(part);
        const TensorType& own = method.slots[part.index].type;
        if (method.isStored(part) || isAmong(owner, method.inputs) || isAmong(owner, owners) ||
            own.dtype != type.dtype || own.order != type.order ||
            method.bytesOf(owner) != own.byteSize() || own.byteSize() % npuAlignment != 0)
            return false;
        owners.push_back(owner);
    }
    std::size_t offset = 0;
    for (const Operand owner : owners) {
        layInto(method, owner, result, offset);
        offset += method.bytesOf(owner);
    }
    return true;
}

void dropCopies(Method& method) {
    for (Instruction& instruction : std::exchange(method.instructions, {})) {
        const auto* call = std::get_if<KernelCall>(&instruction.call);
        const bool isDropped =
            call != nullptr && !method.slots[instruction.results[0].index].isDynamic &&
            ((call->op == "aten::slice_copy.Tensor_out" &&
              aliasSlice(method, *call, instruction.results[0])) ||
             (call->op == "aten::cat.out" && aliasParts(method, *call, instruction.results[0])));
        if (!isDropped) method.instructions.push_back(std::move(instruction));
    }
}

/// Another view of the same memory would be read after the kernel has written over it.
bool isReadOnlyOneWay(const Method& method, Operand operand, const Operands& read) {
    const std::size_t begin = method.offsetOf(operand);
    const std::size_t end = begin + method.bytesOf(operand);
    return std::ranges::all_of(read, [&](Operand other) {
        const std::size_t from = method.offsetOf(other);
        const std::size_t to = from + method.bytesOf(other);
        return method.owner(other) != method.owner(operand) || (from == begin && to == end) ||
               to <= begin || from >= end;
    });
}

}  // namespace

void shareMemory(Method& method, const AccessOf& accessOf) {
    dropCopies(method);
    std::vector<SlotUse> uses = slotUses(method);
    for (std::size_t time = 0; time < method.instructions.size(); ++time) {
        const Instruction& instruction = method.instructions[time];
        const std::optional<KernelAccess> access = accessOf(method, instruction);
        if (!access || !access->elementwise) continue;
        const Operand result = instruction.results[0];
        if (!ownsMemory(method, result) || uses[result.index].first != time) continue;
        const Operands read = instruction.operands();
        const auto dying = std::ranges::find_if(read, [&](Operand each) {
            return !method.isStored(each) && uses[method.owner(each).index].last == time &&
                   method.bytesOf(each) >= method.bytesOf(result) &&
                   isReadOnlyOneWay(method, each, read);
        });
        if (dying == read.end()) continue;
        uses[method.owner(*dying).index].last = uses[result.index].last;
        layInto(method, result, *dying, 0);
    }
}

}  // namespace lowerdeck
