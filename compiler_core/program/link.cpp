#include <program/program_generated.h>

#include <map>

#include "compiler_core/base/text.h"
#include "compiler_core/program/block_list.h"
#include "compiler_core/program/extended_header.h"
#include "compiler_core/program/plan.h"
#include "compiler_core/program/program.h"
#include "compiler_core/program/runtime_bytes.h"
#include "compiler_core/program/weights_file.h"

namespace lowerdeck {
namespace {

namespace et = executorch_flatbuffer;
using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

/// What the methods of a program share: everything that lies behind the FlatBuffer.
struct SharedData {
    BlockList segments;
    BlockList constants;
    BlockList initialStates;
    std::map<std::string, std::uint32_t> namedData;
    std::optional<WeightsFile> weightsFile;  // takes the constants and the named data
};

bool hasSimulator(const DelegateCall& call) {
    return call.source && !call.source->simulatorId.empty();
}

class MethodWriter {
public:
    MethodWriter(FlatBufferBuilder& builder, SharedData& storage, bool simulated = false)
        : fb_(builder), storage_(storage), simulated_(simulated) {}

    Offset<et::ExecutionPlan> computing(const Plan& plan) {
        method_ = &plan.method;
        slotValues_.resize(method_->slots.size());
        places_.resize(method_->slots.size());
        for (const Allocation& each : plan.memory.allocations) places_[each.slot.index] = &each;

        const std::vector<std::int32_t> inputs = valuesOf(method_->inputs);
        for (const Instruction& instruction : method_->instructions) {
            std::visit([&](const auto& call) { write(call, instruction.results); },
                       instruction.call);
        }
        return finish(plan.name, inputs, valuesOf(method_->outputs), plan.memory);
    }

    Offset<et::ExecutionPlan> constant(const std::string& name, const Metadatum& result) {
        const std::int32_t output =
            std::visit([&](const auto& each) { return value(each); }, result);
        return finish(name, {}, {output}, {});
    }

private:
    template <typename Table>
    std::int32_t add(Offset<Table> table) {
        values_.push_back(
            et::CreateEValue(fb_, et::KernelTypesTraits<Table>::enum_value, table.Union()));
        return static_cast<std::int32_t>(values_.size() - 1);
    }

    /// The runtime holds every value in RAM, so equal scalars and lists are written once.
    template <typename Key, typename Write>
    std::int32_t shared(std::string_view kind, const Key& key, Write write) {
        const Hash hash = hashOf(kind, key);
        if (const auto found = known_.find(hash); found != known_.end()) return found->second;
        const std::int32_t index = add(write());
        known_.emplace(hash, index);
        return index;
    }

    std::int32_t value(None /*none*/) {
        return shared("none", 0, [&] { return et::CreateNull(fb_); });
    }
    std::int32_t value(bool flag) {
        return shared("bool", flag, [&] { return et::CreateBool(fb_, flag); });
    }
    std::int32_t value(std::int64_t number) {
        return shared("int", number, [&] { return et::CreateInt(fb_, number); });
    }
    std::int32_t value(double number) {
        return shared("double", number, [&] { return et::CreateDouble(fb_, number); });
    }
    std::int32_t value(DType dtype) { return value(static_cast<std::int64_t>(dtype)); }
    std::int32_t value(const std::string& text) {
        return add(et::CreateString(fb_, fb_.CreateString(text)));
    }
    std::int32_t value(const Shape& numbers) {
        return shared("ints", numbers, [&] {
            Shape items;
            for (const std::int64_t number : numbers) items.push_back(value(number));
            return et::CreateIntListDirect(fb_, &items);
        });
    }
    std::int32_t value(const std::vector<double>& numbers) {
        return add(et::CreateDoubleListDirect(fb_, &numbers));
    }
    std::int32_t value(const std::vector<bool>& flags) {
        return add(et::CreateBoolList(fb_, fb_.CreateVector(flags)));
    }
    std::int32_t value(const Operands& operands) {
        const std::vector<std::int32_t> items = valuesOf(operands);
        if (!operands.empty() && method_->slots[operands.front().index].size) {
            const Shape numbers(items.begin(), items.end());
            return add(et::CreateIntListDirect(fb_, &numbers));
        }
        return add(et::CreateTensorListDirect(fb_, &items));
    }
    std::int32_t value(const OptionalOperands& operands) {
        std::vector<std::int32_t> items;
        for (const std::optional<Operand>& each : operands)
            items.push_back(each ? value(*each) : -1);
        return add(et::CreateOptionalTensorListDirect(fb_, &items));
    }
    std::int32_t value(Operand operand) {
        const Slot& slot = method_->slots[operand.index];
        // Nothing would resize a second tensor in the same memory.
        if (slot.isDynamic && slot.aliasOf) return value(*slot.aliasOf);
        if (slot.size && slot.size->kind == Size::Kind::Number) return value(slot.size->value);
        std::optional<std::int32_t>& index = slotValues_[operand.index];
        if (!index) index = slot.size ? add(et::CreateInt(fb_)) : add(tensor(operand));
        return *index;
    }

    std::vector<std::int32_t> valuesOf(const Operands& operands) {
        return transformed<std::int32_t>(operands, [&](Operand each) { return value(each); });
    }

    Offset<et::Tensor> tensor(Operand operand) {
        const TensorType& type = method_->slots[operand.index].type;
        const Operand ownerId = method_->owner(operand);
        const Slot& owner = method_->slots[ownerId.index];
        std::uint32_t dataIndex = 0;  // 0 stands for none, so blocks count from 1
        if (storage_.weightsFile && owner.content && !owner.content->empty() && !owner.isState)
            return external(type, *owner.content);
        if (owner.content && !owner.content->empty()) {
            dataIndex =
                1 +
                (owner.isState ? storage_.initialStates : storage_.constants).share(*owner.content);
        }
        Offset<et::AllocationDetails> allocation;
        const Allocation* place = places_[ownerId.index];
        const bool lent = !owner.content && place == nullptr;
        if ((dataIndex == 0 && !lent) || owner.isState) {
            constexpr int lowBits = 32;
            const Allocation planned = place != nullptr ? *place : Allocation();
            const std::uint64_t offset =
                planned.offset - planned.start + method_->offsetOf(operand);
            allocation = et::CreateAllocationDetails(fb_, planned.isSlow ? 2 : 1,
                                                     static_cast<std::uint32_t>(offset),
                                                     static_cast<std::uint32_t>(offset >> lowBits));
        }
        const Shape order = type.dimOrder();
        const std::vector<std::int32_t> sizes(type.shape.begin(), type.shape.end());
        const std::vector<std::uint8_t> dimOrder(order.begin(), order.end());
        const auto dynamism = method_->slots[operand.index].isDynamic
                                  ? et::TensorShapeDynamism::DYNAMIC_BOUND
                                  : et::TensorShapeDynamism::STATIC;
        return et::CreateTensorDirect(fb_, static_cast<et::ScalarType>(type.dtype), 0, &sizes,
                                      &dimOrder, false, dataIndex, allocation, 0, dynamism);
    }

    Offset<et::Tensor> external(const TensorType& type, const Bytes& content) {
        const Shape order = type.dimOrder();
        const std::string key =
            fmt::format("{:016x}", hashOf(content, type.dtype, type.shape, order));
        storage_.weightsFile.value().add(key, content, type);
        const std::vector<std::int32_t> sizes(type.shape.begin(), type.shape.end());
        const std::vector<std::uint8_t> dimOrder(order.begin(), order.end());
        return et::CreateTensorDirect(
            fb_, static_cast<et::ScalarType>(type.dtype), 0, &sizes, &dimOrder, false, 0, 0, 0,
            et::TensorShapeDynamism::STATIC,
            et::CreateExtraTensorInfoDirect(fb_, 0, key.c_str(), et::TensorDataLocation::EXTERNAL));
    }

    std::int32_t operatorIndex(const std::string& op) {
        const auto [entry, added] = operatorIndices_.try_emplace(op, operators_.size());
        if (added) {
            const std::size_t dot = op.find('.');
            const std::string overload = dot == std::string::npos ? "" : op.substr(dot + 1);
            operators_.push_back(
                et::CreateOperatorDirect(fb_, op.substr(0, dot).c_str(), overload.c_str()));
        }
        return entry->second;
    }

    void write(const KernelCall& call, const Operands& results) {
        std::vector<std::int32_t> arguments;
        arguments.reserve(call.arguments.size() + results.size() + 1);
        for (const Argument& argument : call.arguments) {
            arguments.push_back(
                std::visit([&](const auto& each) { return value(each); }, argument));
        }
        // The out tensors follow, and then the place for what the kernel returns: the same again.
        for (const Operand result : results) arguments.push_back(value(result));
        const bool isInPlace = call.op.ends_with('_');
        if (!method_->slots[results.front().index].size && !isInPlace)
            arguments.push_back(results.size() == 1 ? value(results.front()) : value(results));
        const auto table = et::CreateKernelCallDirect(fb_, operatorIndex(call.op), &arguments);
        instructions_.push_back(
            et::CreateInstruction(fb_, et::InstructionArguments::KernelCall, table.Union()));
    }

    void write(const DelegateCall& call, const Operands& results) {
        for (const auto& [key, bytes] : call.data) {
            if (storage_.weightsFile)
                storage_.weightsFile->add(key, bytes);
            else
                storage_.namedData[key] = storage_.segments.share(bytes);
        }
        const bool replaced = simulated_ && hasSimulator(call);
        const std::string id(replaced ? call.source->simulatorId : call.backendId);
        const Bytes bytes = replaced ? Bytes::join(call.source->pieces) : call.payload;
        storage_.segments.alignNext(call.alignment);
        const auto payload = et::CreateBackendDelegateDataReference(fb_, et::DataLocation::SEGMENT,
                                                                    storage_.segments.share(bytes));
        std::vector<Offset<et::CompileSpec>> specs;
        for (const auto& [key, spec] : call.specs) {
            const auto name = fb_.CreateString(key);
            fb_.ForceVectorAlignment(spec.size(), 1, sizeof(std::uint64_t));  // may be a FlatBuffer
            const auto* first = reinterpret_cast<const std::uint8_t*>(spec.data());
            specs.push_back(et::CreateCompileSpec(fb_, name, fb_.CreateVector(first, spec.size())));
        }
        delegates_.push_back(et::CreateBackendDelegateDirect(fb_, id.c_str(), payload, &specs));

        std::vector<std::int32_t> arguments = valuesOf(call.inputs);
        for (const Operand result : results) arguments.push_back(value(result));
        const auto table = et::CreateDelegateCallDirect(
            fb_, static_cast<std::int32_t>(delegates_.size() - 1), &arguments);
        instructions_.push_back(
            et::CreateInstruction(fb_, et::InstructionArguments::DelegateCall, table.Union()));
    }

    /// ExecuTorch's Python bindings rebuild arguments and results from these pytree descriptions.
    Offset<et::ContainerMetadata> containers(std::size_t inputs, std::size_t outputs) {
        const auto tuple = [](const std::string& children) {
            return R"({"type": "builtins.tuple", "context": "null", "children_spec": [)" +
                   children + "]}";
        };
        const auto leaves = [](std::size_t count) {
            const std::string leaf = R"({"type": null, "context": null, "children_spec": []})";
            return joined(std::vector(count, leaf));
        };
        const std::string noKeywords =
            R"({"type": "builtins.dict", "context": "[]", "children_spec": []})";
        const std::string in = "[1, " + tuple(tuple(leaves(inputs)) + ", " + noKeywords) + "]";
        const std::string out = "[1, " + (outputs == 1 ? leaves(1) : tuple(leaves(outputs))) + "]";
        const auto inText = fb_.CreateSharedString(in);
        const auto outText = fb_.CreateSharedString(out);
        return et::CreateContainerMetadata(fb_, inText, outText);
    }

    Offset<et::ExecutionPlan> finish(const std::string& name,
                                     const std::vector<std::int32_t>& inputs,
                                     const std::vector<std::int32_t>& outputs,
                                     const MemoryPlan& memory) {
        const std::vector chains{et::CreateChainDirect(fb_, &inputs, &outputs, &instructions_)};
        Shape arenas{0};  // the first entry is reserved
        for (const std::size_t size : {memory.arenaSize - memory.slowSize, memory.slowSize}) {
            if (size > 0) arenas.push_back(static_cast<std::int64_t>(size));
        }
        const auto trees = containers(inputs.size(), outputs.size());
        return et::CreateExecutionPlanDirect(fb_, name.c_str(), trees, &values_, &inputs, &outputs,
                                             &chains, &operators_, &delegates_, &arenas);
    }

    FlatBufferBuilder& fb_;
    SharedData& storage_;
    bool simulated_;
    const Method* method_ = nullptr;
    std::vector<const Allocation*> places_;
    std::vector<std::optional<std::int32_t>> slotValues_;
    std::unordered_map<Hash, std::int32_t> known_;
    std::map<std::string, std::int32_t> operatorIndices_;
    std::vector<Offset<et::EValue>> values_;
    std::vector<Offset<et::Operator>> operators_;
    std::vector<Offset<et::BackendDelegate>> delegates_;
    std::vector<Offset<et::Instruction>> instructions_;
};

Offset<et::SubsegmentOffsets> writeSubsegments(FlatBufferBuilder& fb, const BlockList& blocks,
                                               BlockList& segments) {
    std::vector<std::uint64_t> offsets{0};
    for (const BlockList::Extent& extent : blocks.extents()) offsets.push_back(extent.offset);
    return et::CreateSubsegmentOffsetsDirect(fb, segments.append(blocks), &offsets);
}

Bytes withProgramHeader(const FlatBufferBuilder& fb, const BlockList& segments) {
    struct Header {
        std::array<char, 4> magic{'e', 'h', '0', '0'};
        std::uint32_t length = sizeof(Header);
        std::uint64_t programSize = 0;
        std::uint64_t segmentBase = 0;
        std::uint64_t segmentBytes = 0;
    };
    const std::size_t programSize = fb.GetSize() + sizeof(Header);
    const Header header{.programSize = programSize,
                        .segmentBase = alignUp(programSize, segments.strictestAlignment()),
                        .segmentBytes = segments.size()};
    return withExtendedHeader(fb, header);
}

Result<void> checkLimits(const Method& method) {
    constexpr std::int64_t maxDimensions = 16;
    for (const Slot& slot : method.slots) {
        if (slot.type.rank() > maxDimensions ||
            elementCount(slot.type.shape) > std::numeric_limits<std::int32_t>::max()) {
            return fail("ExecuTorch cannot hold a tensor of shape {}", slot.type.shape);
        }
    }
    return {};
}

Result<void> requireLinkable(const Plan& plan, bool simulated) {
    LD_TRY(checkLimits(plan.method));
    for (const Instruction& instruction : plan.method.instructions) {
        const auto* call = std::get_if<DelegateCall>(&instruction.call);
        if (call != nullptr && call->awaitsVendor() && !(simulated && hasSimulator(*call))) {
            return fail("partition {} has not been through its vendor's compiler",
                        call->partition + 1);
        }
    }
    return {};
}

Result<Program> linkProgram(const Plan& shown, bool simulated, SharedData storage = {}) {
    // By name, so that the bytes do not depend on which method is shown.
    std::map<std::string, const Plan*> plans{{shown.name, &shown}};
    for (const auto& other : shown.others) plans[other->name] = other.get();
    FlatBufferBuilder fb;
    std::vector<Offset<et::ExecutionPlan>> methods;
    std::map<std::string, Metadatum> constantMethods;
    for (const auto& [name, plan] : plans) {
        LD_TRY(requireLinkable(*plan, simulated));
        methods.push_back(MethodWriter(fb, storage, simulated).computing(*plan));
        constantMethods.insert(plan->constantMethods.begin(), plan->constantMethods.end());
    }
    for (const auto& [name, result] : constantMethods)
        methods.push_back(MethodWriter(fb, storage).constant(name, result));

    const auto constants = writeSubsegments(fb, storage.constants, storage.segments);
    std::vector<Offset<et::SubsegmentOffsets>> states;
    if (storage.initialStates.size() > 0) {
        states.push_back(writeSubsegments(fb, storage.initialStates, storage.segments));
    }
    std::vector<Offset<et::NamedData>> named;
    named.reserve(storage.namedData.size());
    for (const auto& [key, segment] : storage.namedData) {
        named.push_back(et::CreateNamedDataDirect(fb, key.c_str(), segment));
    }
    std::vector<Offset<et::DataSegment>> segments;
    for (const auto& [offset, size] : storage.segments.extents()) {
        segments.push_back(et::CreateDataSegment(fb, offset, size));
    }
    const std::vector<Offset<et::Buffer>> noBuffers;
    const std::vector<Offset<et::BackendDelegateInlineData>> noInlinePayloads;
    et::FinishProgramBuffer(
        fb, et::CreateProgramDirect(fb, 0, &methods, &noBuffers, &noInlinePayloads, &segments,
                                    constants, &states, &named));

    // Kernels may read a little past a constant, which must not leave a mapped file.
    storage.segments.append(Bytes::zeros(BlockList::alignment));
    Program program{{withProgramHeader(fb, storage.segments)}};
    const std::vector<Bytes>& rest = storage.segments.pieces();
    appendRange(program.pieces, rest);
    if (storage.weightsFile) program.weightsFile = storage.weightsFile->pieces();
    return program;
}

}  // namespace

Result<Program> link(const Plan& plan) {
    return linkProgram(plan, /*simulated=*/false);
}

Result<Program> linkWithWeightsFile(const Plan& plan) {
    return linkProgram(plan, /*simulated=*/false, {.weightsFile = WeightsFile()});
}

Result<Program> linkForSimulation(const Plan& plan) {
    return linkProgram(plan, /*simulated=*/true);
}

RuntimeBytes runtimeBytesOf(const Plan& plan) {
    FlatBufferBuilder fb;
    SharedData storage;
    fb.Finish(MethodWriter(fb, storage).computing(plan));
    return runtimeBytesOf(*flatbuffers::GetRoot<et::ExecutionPlan>(fb.GetBufferPointer()));
}

}  // namespace lowerdeck
