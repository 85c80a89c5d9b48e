#include "app/workbench/deploy/program_facts.h"

#include <algorithm>

#include "app/workbench/deploy/evaluation.h"
#include "compiler_core/inspect/presentation.h"
#include "compiler_core/targets/families.h"

namespace lowerdeck {
namespace {

std::vector<Port> portsOf(const std::vector<TensorType>& types) {
    std::vector<Port> ports;
    for (const TensorType& type : types) {
        ports.push_back(
            {type.dtype, type.shape, type.order == DimOrder::ChannelsLast, type.byteSize()});
        if (!type.quantization) continue;
        ports.back().scale = type.quantization->scale();
        ports.back().zeroPoint = type.quantization->zeroPoint;
    }
    return ports;
}

void describeStorage(const StoredValue& value, Port& port) {
    port.isTensor = value.tensor.has_value();
    if (!port.isTensor) return;
    port.dynamic = value.tensor->dynamic;
    port.planned = value.tensor->storage != StoredTensor::Storage::Unplanned;
}

void describeStorage(const StoredMethod& method, ProgramFacts& facts) {
    auto input = facts.inputs.begin();
    for (const Operand operand : method.inputs) {
        if (method[operand].tensor) describeStorage(method[operand], *input++);
    }
    facts.takesOnlyTensors = facts.inputs.size() == method.inputs.size();
    auto output = facts.outputs.begin();
    for (const Operand operand : method.outputs) describeStorage(method[operand], *output++);
}

bool hasState(const Graph& graph) {
    return std::ranges::any_of(graph.nodes, [](const Node& node) { return node.is<State>(); });
}

/// Generous for a 64-bit runtime, and so for a 32-bit one.
std::size_t loadedBytesOf(const StoredMethod& method) {
    const auto listBytes = [](const auto& argument) -> std::size_t {
        if constexpr (requires { argument.size(); }) {
            return 64 + 24 * argument.size();
        } else {
            return 0;
        }
    };
    std::size_t bytes = 512 * method.delegates.size();
    for (const StoredValue& value : method.values) {
        bytes += 24 + std::visit(listBytes, value.argument);
        if (value.tensor) bytes += 80 + 12 * value.tensor->type.shape.size();
    }
    for (const StoredInstruction& instruction : method.instructions) {
        bytes += 48 + 8 * (instruction.arguments.size() + 2 * instruction.results.size());
    }
    for (const Operand output : method.outputs) {
        const std::optional<StoredTensor>& tensor = method[output].tensor;
        if (tensor && tensor->storage == StoredTensor::Storage::Unplanned) {
            bytes += alignUp(tensor->type.byteSize(), 16);
        }
    }
    return bytes;
}

}  // namespace

Result<ProgramFacts> factsOf(const ProgramContents& contents, std::string_view method,
                             const Build* build) {
    const StoredMethod* stored = LD_TRY(contents.method(method));
    const Signature signature = LD_TRY(signatureOf(*stored));
    ProgramFacts facts{.target = build != nullptr ? build->recipe.target : "",
                       .methodIndex = static_cast<std::size_t>(stored - contents.methods.data()),
                       .inputs = portsOf(signature.inputs),
                       .outputs = portsOf(signature.outputs),
                       .arenaBytes = stored->arenaBytes,
                       .kernels = stored->kernels,
                       .hasState = build != nullptr ? hasState(build->plan.graph)
                                                    : hasState(presentMethod(*stored).graph)};
    describeStorage(*stored, facts);
    facts.instructions = stored->instructions.size();
    facts.loadedBytes = loadedBytesOf(*stored);
    for (const StoredDelegate& delegate : stored->delegates) {
        facts.compileSpecs.insert(delegate.compileSpecs.begin(), delegate.compileSpecs.end());
        if (!isAmong(delegate.id, facts.backends)) facts.backends.push_back(delegate.id);
        if (delegate.contents)
            facts.scratchBytes = std::max(facts.scratchBytes, delegate.contents->scratchBytes);
        const DeviceNeeds needs = deviceNeeds(delegate);
        if (facts.memoryMode.empty()) facts.memoryMode = needs.memoryMode;
        if (facts.target.empty()) facts.target = needs.target;
    }
    for (const StoredInstruction& instruction : stored->instructions) {
        if (!instruction.name.starts_with("aten::topk") || instruction.arguments.empty()) continue;
        constexpr std::size_t queueEntry = 16;
        for (const std::int64_t extent : typeOf((*stored)[instruction.arguments[0]]).shape)
            facts.scratchBytes = std::max<std::size_t>(facts.scratchBytes, queueEntry * extent);
    }
    return facts;
}

}  // namespace lowerdeck
