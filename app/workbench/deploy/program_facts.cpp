#include "app/workbench/deploy/program_facts.h"

#include <algorithm>

#include "app/workbench/deploy/evaluation.h"
#include "compiler_core/inspect/presentation.h"
#include "compiler_core/memory/account.h"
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

}  // namespace

Result<ProgramFacts> factsOf(const ProgramContents& contents, std::string_view method,
                             const Build* build) {
    const StoredMethod* stored = LD_TRY(contents.method(method));
    const Signature signature = LD_TRY(signatureOf(*stored));
    ProgramFacts facts{.target = build != nullptr ? build->recipe.target : "",
                       .methodIndex = static_cast<std::size_t>(stored - contents.methods.data()),
                       .inputs = portsOf(signature.inputs),
                       .outputs = portsOf(signature.outputs),
                       .memory = accountOf(contents, *stored),
                       .kernels = stored->kernels,
                       .hasState = build != nullptr ? !build->plan.graph.updates.empty()
                                                    : hasState(presentMethod(*stored).graph)};
    describeStorage(*stored, facts);
    facts.instructions = stored->instructions.size();
    for (const StoredDelegate& delegate : stored->delegates) {
        facts.compileSpecs.insert(delegate.compileSpecs.begin(), delegate.compileSpecs.end());
        if (!isAmong(delegate.id, facts.backends)) facts.backends.push_back(delegate.id);

        const DeviceNeeds needs = deviceNeeds(delegate);
        if (facts.memoryMode.empty()) facts.memoryMode = needs.memoryMode;
        if (facts.target.empty()) facts.target = needs.target;
    }
    return facts;
}

}  // namespace lowerdeck
