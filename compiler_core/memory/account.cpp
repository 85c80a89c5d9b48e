#include "compiler_core/memory/account.h"

#include "compiler_core/backends/api/backend.h"
#include "compiler_core/program/program.h"
#include "compiler_core/targets/families.h"

namespace lowerdeck {
namespace {

void addDelegate(MemoryAccount& account, const StoredDelegate& delegate) {
    const DeviceNeeds needs = deviceNeeds(delegate);
    account.fastScratch = std::max(account.fastScratch, needs.fastScratchBytes);
    account.programInRam |= needs.programInRam;
    account.lacksDelegate |= needs.operatingSystem || !delegate.contents;
    if (!delegate.contents) return;
    account.scratch = std::max(account.scratch, delegate.contents->scratchBytes);
    account.programInRam |= delegate.contents->readsWeightsInRam;
}

/// Of the portable kernels, only top-k takes more of the temp pool than its margin.
void addKernel(MemoryAccount& account, std::string_view kernel, const Shape& input) {
    constexpr std::size_t queueEntry = 16;
    if (!kernel.starts_with("aten::topk")) return;
    for (const std::int64_t extent : input)
        account.scratch = std::max<std::size_t>(account.scratch, queueEntry * extent);
}

void addPort(MemoryAccount& account, std::size_t bytes, bool isPlanned, bool isInput) {
    if (!isPlanned) account.unplanned += bytes;
    if (isPlanned && isInput) account.inputs += bytes;
}

/// Only a microcontroller's payload states its scratch, and others take long to read.
StoredDelegate asStored(const DelegateCall& call) {
    StoredDelegate delegate{.id = call.backendId, .compileSpecs = call.specs};
    const PayloadReader* reader = findPayloadReader(delegate.id);
    if (reader == nullptr || call.awaitsVendor() || deviceNeeds(delegate).operatingSystem)
        return delegate;
    if (auto contents = reader->read(call.payload, {})) delegate.contents = *std::move(contents);
    return delegate;
}

}  // namespace

MemoryAccount accountOf(const ProgramContents& program, const StoredMethod& method) {
    MemoryAccount account{.planned = method.arenaBytes - method.laterArenaBytes,
                          .slowPlanned = method.laterArenaBytes,
                          .runtime = method.runtimeBytes,
                          .program = program.fileBytes};
    for (const Operands* ports : {&method.inputs, &method.outputs}) {
        for (const Operand port : *ports) {
            const std::optional<StoredTensor>& tensor = method[port].tensor;
            if (!tensor) continue;
            addPort(account, tensor->type.byteSize(),
                    tensor->storage != StoredTensor::Storage::Unplanned, ports == &method.inputs);
        }
    }
    for (const StoredDelegate& delegate : method.delegates) addDelegate(account, delegate);
    for (const StoredInstruction& call : method.instructions) {
        if (!call.arguments.empty())
            addKernel(account, call.name, typeOf(method[call.arguments[0]]).shape);
    }
    return account;
}

MemoryAccount accountOf(const Plan& plan, std::size_t programBytes) {
    const Method& method = plan.method;
    MemoryAccount account{.planned = plan.memory.arenaSize - plan.memory.slowSize,
                          .slowPlanned = plan.memory.slowSize,
                          .runtime = runtimeBytesOf(plan),
                          .program = programBytes};
    for (const Operands* ports : {&method.inputs, &method.outputs}) {
        for (const Operand port : *ports) {
            addPort(account, method.bytesOf(port),
                    isAmong(method.owner(port), plan.memory.allocations, &Allocation::slot),
                    ports == &method.inputs);
        }
    }
    for (const Instruction& instruction : method.instructions) {
        const auto* kernel = std::get_if<KernelCall>(&instruction.call);
        if (kernel == nullptr) {
            addDelegate(account, asStored(std::get<DelegateCall>(instruction.call)));
        } else if (const auto* first = kernel->arguments.empty()
                                           ? nullptr
                                           : std::get_if<Operand>(kernel->arguments.data())) {
            addKernel(account, kernel->op, method.slots[first->index].type.shape);
        }
    }
    return account;
}

}  // namespace lowerdeck
