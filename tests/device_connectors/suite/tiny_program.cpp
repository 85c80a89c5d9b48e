#include "tests/device_connectors/suite/tiny_program.h"

#include <numeric>

#include "tiny_program/program_generated.h"

namespace lowerdeck::test {
namespace {

namespace fb = executorch_flatbuffer;
using Builder = flatbuffers::FlatBufferBuilder;
template <typename Table>
using Offsets = std::vector<flatbuffers::Offset<Table>>;

template <typename Table>
flatbuffers::Offset<fb::EValue> wrap(Builder& builder, flatbuffers::Offset<Table> table) {
    return fb::CreateEValue(builder, fb::KernelTypesTraits<Table>::enum_value, table.Union());
}

auto write(Builder& builder, const TinyTensor& tensor) {
    std::vector<std::uint8_t> order = tensor.dimOrder;
    if (order.empty()) {
        order.resize(tensor.sizes.size());
        std::iota(order.begin(), order.end(), 0);
    }
    flatbuffers::Offset<fb::AllocationDetails> place;
    if (tensor.offset) place = fb::CreateAllocationDetails(builder, 1, *tensor.offset);
    return fb::CreateTensorDirect(builder, fb::ScalarType::FLOAT, 0, &tensor.sizes, &order, false,
                                  0, place);
}

auto write(Builder& builder, std::int64_t number) {
    return fb::CreateInt(builder, number);
}

auto write(Builder& builder, double number) {
    return fb::CreateDouble(builder, number);
}

auto write(Builder& builder, bool flag) {
    return fb::CreateBool(builder, flag);
}

auto write(Builder& builder, const TinyIndices& list) {
    return fb::CreateIntListDirect(builder, &list);
}

auto write(Builder& builder, std::monostate /*none*/) {
    return fb::CreateNull(builder);
}

auto write(Builder& builder, const TinyMethod& method) {
    Offsets<fb::EValue> values;
    for (const auto& value : method.values) {
        values.push_back(std::visit(
            [&](const auto& item) { return wrap(builder, write(builder, item)); }, value));
    }
    Offsets<fb::Operator> operators;
    Offsets<fb::Instruction> instructions;
    for (const TinyCall& call : method.calls) {
        std::vector<std::int32_t> arguments = call.arguments;
        arguments.push_back(arguments.back());  // the return value
        const auto kernelCall =
            fb::CreateKernelCallDirect(builder, static_cast<int>(operators.size()), &arguments);
        instructions.push_back(fb::CreateInstruction(builder, fb::InstructionArguments::KernelCall,
                                                     kernelCall.Union()));
        operators.push_back(fb::CreateOperatorDirect(builder, call.kernel.c_str(), "out"));
    }
    Offsets<fb::BackendDelegate> delegates;
    for (const std::string& backend : method.backends) {
        delegates.push_back(fb::CreateBackendDelegateDirect(builder, backend.c_str()));
    }
    const Offsets<fb::Chain> chains{
        fb::CreateChainDirect(builder, &method.inputs, &method.outputs, &instructions)};
    const std::vector<std::int64_t> arenas{0, method.arenaSize};
    return fb::CreateExecutionPlanDirect(builder, method.name.c_str(), 0, &values, &method.inputs,
                                         &method.outputs, &chains, &operators, &delegates, &arenas);
}

}  // namespace

Bytes serialize(const std::vector<TinyMethod>& methods) {
    Builder builder;
    Offsets<fb::ExecutionPlan> plans;
    plans.reserve(methods.size());
    for (const TinyMethod& method : methods) plans.push_back(write(builder, method));
    const Offsets<fb::DataSegment> segments{fb::CreateDataSegment(builder)};
    const std::vector<std::uint64_t> placeholder{0};
    const auto constants = fb::CreateSubsegmentOffsetsDirect(builder, 0, &placeholder);
    fb::FinishProgramBuffer(builder, fb::CreateProgramDirect(builder, 0, &plans, nullptr, nullptr,
                                                             &segments, constants));
    return Bytes::own(builder.Release());
}

TinyMethod addMethod(std::int32_t size) {
    const auto bytes = static_cast<std::uint32_t>(size * sizeof(float));
    return {.values = {TinyTensor{{size}, 0}, TinyTensor{{size}, bytes}, std::int64_t{1},
                       TinyTensor{{size}, 0}},
            .inputs = {0, 1},
            .outputs = {3},
            .calls = {{"aten::add", {0, 1, 2, 3}}},
            .arenaSize = std::int64_t{2} * bytes};
}

TinyMethod unaryMethod(const std::string& kernel) {
    return {.values = {TinyTensor{{2}, 0}, TinyTensor{{2}, 16}},
            .inputs = {0},
            .outputs = {1},
            .calls = {{kernel, {0, 1}}}};
}

}  // namespace lowerdeck::test
