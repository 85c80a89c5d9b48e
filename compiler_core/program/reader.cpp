#include <program/program_generated.h>

#include <cmath>
#include <limits>

#include "compiler_core/base/text.h"
#include "compiler_core/program/container.h"
#include "compiler_core/program/contents.h"
#include "compiler_core/program/flatbuffer_reading.h"
#include "compiler_core/program/runtime_bytes.h"

namespace lowerdeck {
namespace {

namespace et = executorch_flatbuffer;
using Kind = StoredInstruction::Kind;
using Storage = StoredTensor::Storage;

/// For an element type that we lack, one of the same size.
DType standInFor(et::ScalarType type) {
    switch (type) {
        case et::ScalarType::UINT64: return DType::Int64;
        case et::ScalarType::QINT32:
        case et::ScalarType::UINT32: return DType::Int32;
        case et::ScalarType::BITS16: return DType::Int16;
        default: return DType::UInt8;
    }
}

Result<StoredTensor> readType(const et::Tensor& stored) {
    StoredTensor tensor;
    TensorType& type = tensor.type;
    const std::optional<DType> dtype = dtypeNumbered(static_cast<int>(stored.scalar_type()));
    type = {dtype.value_or(standInFor(stored.scalar_type())),
            numbersOf<std::int64_t>(stored.sizes())};
    if (!checkedByteSize(type.dtype, type.shape)) {
        return fail("a tensor has the impossible shape {}", type.shape);
    }
    const Shape order = numbersOf<std::int64_t>(stored.dim_order());
    if (type.rank() == 4 && order == Shape{0, 2, 3, 1}) type.order = DimOrder::ChannelsLast;
    // Where a dimension of 1 lies makes no difference to the bytes.
    const auto withoutOnes = [&](Shape dims) {
        std::erase_if(dims,
                      [&](std::int64_t dim) { return dim < type.rank() && type.shape[dim] == 1; });
        return dims;
    };
    const bool sameBytes =
        std::ssize(order) == type.rank() && withoutOnes(order) == withoutOnes(type.dimOrder());
    if (!sameBytes) tensor.oddity = "in dim order " + toString(order);
    if (!dtype) tensor.oddity = "of type " + lowered(et::EnumNameScalarType(stored.scalar_type()));
    tensor.dynamic = stored.shape_dynamism() != et::TensorShapeDynamism::STATIC;
    return tensor;
}

Result<StoredTensor> readTensor(const et::Tensor& stored, const Container& container) {
    StoredTensor tensor = LD_TRY(readType(stored));
    const et::ExtraTensorInfo* extra = stored.extra_tensor_info();
    const et::AllocationDetails* place = stored.allocation_info();
    if (extra != nullptr) tensor.name = textOf(extra->fully_qualified_name());
    if (place != nullptr) {
        const std::uint64_t high = place->memory_offset_high();
        tensor.address = {place->memory_id(), high << std::numeric_limits<std::uint32_t>::digits |
                                                  place->memory_offset_low()};
    }
    if (extra != nullptr && extra->location() == et::TensorDataLocation::EXTERNAL) {
        tensor.storage = Storage::External;
    } else if (const std::uint32_t index = stored.data_buffer_idx(); index == 0) {
        tensor.storage = place != nullptr ? Storage::Arena : Storage::Unplanned;
    } else {
        tensor.storage = place != nullptr ? Storage::State : Storage::Constant;
        const std::size_t group = extra != nullptr ? extra->mutable_data_segments_idx() : 0;
        const Bytes data = LD_TRY(place != nullptr ? container.initialState(group, index)
                                                   : container.constant(index));
        const auto content = checkedSlice(data, 0, tensor.type.byteSize());
        if (!content) return fail("a tensor {} has too little data", tensor.type);
        tensor.content = *content;
    }
    return tensor;
}

class MethodReader {
public:
    MethodReader(const et::ExecutionPlan& plan, const Container& container,
                 std::span<const PayloadReader> readers, std::vector<Message>& warnings)
        : plan_(plan),
          container_(container),
          readers_(readers),
          warnings_(warnings),
          stored_(itemsOf(plan.values())) {}

    Result<StoredMethod> read() && {
        method_.name = textOf(plan_.name());
        for (const et::EValue* value : stored_) method_.values.push_back(LD_TRY(readValue(*value)));
        method_.inputs = LD_TRY(operands(plan_.inputs()));
        method_.outputs = LD_TRY(operands(plan_.outputs()));
        for (const et::Operator* op : itemsOf(plan_.operators())) {
            const std::string overload = textOf(op->overload());
            method_.kernels.push_back(textOf(op->name()) + (overload.empty() ? "" : ".") +
                                      overload);
        }
        for (const et::BackendDelegate* delegate : itemsOf(plan_.delegates())) {
            method_.delegates.push_back(LD_TRY(readDelegate(*delegate)));
        }
        written_.resize(stored_.size());
        for (const Operand input : method_.inputs) written_[input.index] = true;
        for (const et::Chain* chain : itemsOf(plan_.chains())) {
            for (const et::Instruction* stored : itemsOf(chain->instructions())) {
                const auto& added = method_.instructions.emplace_back(LD_TRY(instruction(*stored)));
                for (const Operand result : added.results) written_[result.index] = true;
            }
        }
        // The first size is a placeholder, for the constants.
        const Shape arenas = numbersOf<std::int64_t>(plan_.non_const_buffer_sizes());
        for (std::size_t i = 1; i < arenas.size(); ++i) {
            const std::size_t size = std::max<std::int64_t>(arenas[i], 0);
            method_.arenaBytes += size;
            if (i > 1) method_.laterArenaBytes += size;
        }
        method_.runtimeBytes = runtimeBytesOf(plan_);
        return std::move(method_);
    }

private:
    [[nodiscard]] Result<Operand> operand(std::int64_t index) const {
        if (index < 0 || index >= std::ssize(stored_))
            return fail("value {} does not exist", index);
        return Operand{static_cast<std::size_t>(index)};
    }

    [[nodiscard]] Result<Operands> operands(const flatbuffers::Vector<std::int32_t>* list) const {
        Operands result;
        for (const std::int32_t index : itemsOf(list)) result.push_back(LD_TRY(operand(index)));
        return result;
    }

    /// The items of a list of integers are values of their own.
    [[nodiscard]] Result<Argument> integers(const et::IntList& list) const {
        Shape numbers;
        for (const std::int64_t index : itemsOf(list.items())) {
            const et::Int* number = stored_[LD_TRY(operand(index)).index]->val_as_Int();
            if (number == nullptr) return fail("value {} is not an integer", index);
            numbers.push_back(number->int_val());
        }
        return numbers;
    }

    [[nodiscard]] Result<Argument> optionalTensors(const et::OptionalTensorList& list) const {
        OptionalOperands tensors;
        for (const std::int32_t index : itemsOf(list.items())) {
            tensors.emplace_back();
            if (index == -1) continue;
            const Operand item = LD_TRY(operand(index));
            if (stored_[item.index]->val_as_Tensor() != nullptr) tensors.back() = item;
        }
        return tensors;
    }

    [[nodiscard]] Result<Argument> argument(const et::EValue& value) const {
        if (const auto* flag = value.val_as_Bool()) return flag->bool_val();
        if (const auto* number = value.val_as_Int()) return number->int_val();
        if (const auto* number = value.val_as_Double()) return number->double_val();
        if (const auto* text = value.val_as_String()) return textOf(text->string_val());
        if (const auto* list = value.val_as_IntList()) return integers(*list);
        if (const auto* list = value.val_as_DoubleList()) return itemsOf(list->items());
        if (const auto* list = value.val_as_BoolList()) return numbersOf<bool>(list->items());
        if (const auto* list = value.val_as_TensorList()) return LD_TRY(operands(list->items()));
        if (const auto* list = value.val_as_OptionalTensorList()) return optionalTensors(*list);
        return None();
    }

    [[nodiscard]] Result<StoredValue> readValue(const et::EValue& value) const {
        if (const et::Tensor* stored = value.val_as_Tensor()) {
            StoredTensor tensor = LD_TRY(readTensor(*stored, container_));
            return StoredValue{Operand{method_.values.size()}, std::move(tensor)};
        }
        Argument plain = LD_TRY(argument(value));
        return StoredValue{std::move(plain)};
    }

    Result<StoredDelegate> readDelegate(const et::BackendDelegate& stored) {
        StoredDelegate delegate;
        delegate.backend = delegate.id = textOf(stored.id());
        delegate.payload = LD_TRY(container_.payload(stored.processed()));
        for (const et::CompileSpec* spec : itemsOf(stored.compile_specs())) {
            delegate.compileSpecs[textOf(spec->key())] = Bytes::own(itemsOf(spec->value()));
        }
        const auto reader = std::ranges::find(readers_, delegate.id, &PayloadReader::id);
        if (reader == readers_.end()) return delegate;
        delegate.backend = reader->backend;
        if (auto contents = reader->read(delegate.payload, container_.namedData())) {
            delegate.contents = *std::move(contents);
        } else {
            warnings_.push_back(warning("cannot look inside delegate {} of '{}'",
                                        method_.delegates.size(), method_.name)
                                    .because(contents.error()));
        }
        return delegate;
    }

    /// A kernel's arguments end in its out arguments, and then what it returns: those again.
    [[nodiscard]] Result<StoredInstruction> kernelCall(const et::KernelCall& call) const {
        const auto index = static_cast<std::size_t>(call.op_index());
        if (index >= method_.kernels.size())
            return fail("kernel {} does not exist", call.op_index());
        Operands arguments = LD_TRY(operands(call.args()));
        if (arguments.empty()) return StoredInstruction{Kind::Kernel, method_.kernels[index]};
        const Operand returned = arguments.back();
        const auto* list = std::get_if<Operands>(&method_[returned].argument);
        const Operands results = list != nullptr ? *list : Operands{returned};
        while (!arguments.empty() &&
               (arguments.back() == returned || isAmong(arguments.back(), results))) {
            arguments.pop_back();
        }
        return StoredInstruction{Kind::Kernel, method_.kernels[index], arguments, results};
    }

    /// The file does not say where a delegate's inputs end. Unless its payload does, the outputs
    /// are the last arguments that have no content yet.
    [[nodiscard]] Result<StoredInstruction> delegateCall(const et::DelegateCall& call) const {
        const auto index = static_cast<std::size_t>(call.delegate_index());
        if (index >= method_.delegates.size()) {
            return fail("delegate {} does not exist", call.delegate_index());
        }
        const StoredDelegate& delegate = method_.delegates[index];
        const Operands all = LD_TRY(operands(call.args()));
        const auto unset = [&](Operand value) {
            const auto& tensor = method_[value].tensor;
            return tensor && tensor->content.empty() && !written_[value.index];
        };
        auto firstOutput = all.end();
        const bool hasGraph = delegate.contents && delegate.contents->graph.size() > 0;
        if (hasGraph && delegate.contents->graph.outputs.size() <= all.size()) {
            firstOutput -= std::ssize(delegate.contents->graph.outputs);
        } else {
            const auto earliest = all.begin() + (all.size() > 1 ? 1 : 0);
            while (firstOutput != earliest && unset(*std::prev(firstOutput))) --firstOutput;
        }
        return StoredInstruction{Kind::Delegate, delegate.id, Operands(all.begin(), firstOutput),
                                 Operands(firstOutput, all.end()), index};
    }

    [[nodiscard]] Result<StoredInstruction> instruction(const et::Instruction& stored) const {
        if (const auto* call = stored.instr_args_as_KernelCall()) return kernelCall(*call);
        if (const auto* call = stored.instr_args_as_DelegateCall()) return delegateCall(*call);
        if (const auto* move = stored.instr_args_as_MoveCall()) {
            const Operand from = LD_TRY(operand(move->move_from()));
            const Operand to = LD_TRY(operand(move->move_to()));
            return StoredInstruction{Kind::Move, "move", {from}, {to}};
        }
        if (const auto* jump = stored.instr_args_as_JumpFalseCall()) {
            const Operand condition = LD_TRY(operand(jump->cond_value_index()));
            const auto target = static_cast<std::uint32_t>(jump->destination_instruction());
            return StoredInstruction{Kind::Jump, "jump_if_false", {condition}, {}, target};
        }
        if (const auto* release = stored.instr_args_as_FreeCall()) {
            const Operand value = LD_TRY(operand(release->value_index()));
            return StoredInstruction{Kind::Free, "free", {value}};
        }
        return fail("instruction {} is of an unknown kind", method_.instructions.size());
    }

    const et::ExecutionPlan& plan_;
    const Container& container_;
    std::span<const PayloadReader> readers_;
    std::vector<Message>& warnings_;
    std::vector<const et::EValue*> stored_;
    std::vector<bool> written_;  // by value
    StoredMethod method_;
};

/// What a constant method returns, if it is a single number.
std::optional<double> constantNumber(const ProgramContents& program, const std::string& name) {
    const auto method = std::ranges::find(program.methods, name, &StoredMethod::name);
    if (method == program.methods.end() || !method->isConstant() || method->outputs.size() != 1) {
        return std::nullopt;
    }
    const Argument& value = (*method)[method->outputs[0]].argument;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
    const auto* real = std::get_if<double>(&value);
    return real != nullptr ? std::optional(*real) : std::nullopt;
}

/// ExecuTorch stores an integer input's parameters as "input0_scale" and "input0_zp", with the
/// method's name in front if it was asked to.
void adoptScales(const ProgramContents& program, StoredMethod& method, std::string_view side,
                 const Operands& slots) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
        std::optional<StoredTensor>& tensor = method.values[slots[i].index].tensor;
        if (!tensor || isFloating(tensor->type.dtype)) continue;
        std::string stem = fmt::format("{}_{}{}", method.name, side, i);
        if (!constantNumber(program, stem + "_scale") && method.name == "forward") {
            stem = fmt::format("{}{}", side, i);
        }
        const std::optional<double> scale = constantNumber(program, stem + "_scale");
        const std::optional<double> zero = constantNumber(program, stem + "_zp");
        if (!scale || !zero || !(std::abs(*zero) <= std::numeric_limits<std::int32_t>::max())) {
            continue;
        }
        tensor->type.quantization = {{static_cast<float>(*scale)},
                                     static_cast<std::int32_t>(*zero)};
    }
}

}  // namespace

Result<ProgramContents> readProgram(const Bytes& file, std::span<const PayloadReader> readers) {
    const Container container = LD_TRY(Container::open(file));
    ProgramContents program{.fileBytes = file.size()};
    for (const et::ExecutionPlan* plan : itemsOf(container.tables().execution_plan())) {
        program.methods.push_back(
            LD_TRY_IN(fail("its method '{}' is damaged", textOf(plan->name())),
                      MethodReader(*plan, container, readers, program.warnings).read()));
    }
    for (StoredMethod& method : program.methods) {
        if (method.isConstant()) continue;
        adoptScales(program, method, "input", method.inputs);
        adoptScales(program, method, "output", method.outputs);
    }
    program.parts = container.account(program.methods);
    return program;
}

bool needsWeightsFile(const StoredMethod& method) {
    const auto isExternal = [](const StoredValue& value) {
        return value.tensor && value.tensor->storage == Storage::External;
    };
    const auto lacksData = [](const StoredDelegate& delegate) {
        return delegate.contents && delegate.contents->needsWeightsFile;
    };
    return std::ranges::any_of(method.values, isExternal) ||
           std::ranges::any_of(method.delegates, lacksData);
}

}  // namespace lowerdeck
