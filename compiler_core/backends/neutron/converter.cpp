#include <algorithm>
#include <set>

#include "compiler_core/backends/neutron/backend.h"
#include "compiler_core/backends/neutron/kernel_calls.h"
#include "compiler_core/backends/neutron/options.h"
#include "compiler_core/backends/neutron/payload.h"
#include "compiler_core/backends/neutron/sdk.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::neutron {
namespace {

constexpr std::string_view graphOperator = "NeutronGraph";

/// The node whose operator wrote a tensor, or the one that the converter derived it from.
const Node* authorOf(const FileTensor& tensor, const TfliteFile& source, const VendorJob& job) {
    const std::string name = tensor.name.substr(0, tensor.name.find('/'));
    for (std::size_t i = 0; i < source.operators.size(); ++i) {
        if (source.operators[i].outputs[0].name == name)
            return &job.plan.graph[job.call.operators[i].node];
    }
    return nullptr;
}

/// The runtime has no TFLite interpreter, so the NPU must have taken everything, in one piece.
Result<const FileOperator*> soleGraph(const TfliteFile& converted, const TfliteFile& source,
                                      const VendorJob& job) {
    std::vector<std::string> left;
    std::string origin;
    for (const FileOperator& op : converted.operators) {
        if (op.code == graphOperator) continue;
        const Node* node = op.outputs.empty() ? nullptr : authorOf(op.outputs[0], source, job);
        left.push_back(node == nullptr ? op.code
                                       : fmt::format("{} of '{}'", op.code,
                                                     displayName(job.plan.graph, *node)));
        if (origin.empty() && node != nullptr && !node->origins.empty())
            origin = node->origins.front()->name;
    }
    if (!origin.empty()) {
        return fail("it left {} outside the NPU; keep '{}' on the CPU", joined(left), origin)
            .at(origin);
    }
    if (!left.empty()) return fail("it left {} outside the NPU", joined(left));
    if (converted.operators.size() != 1)
        return fail("it made {} NPU graphs, and not one", converted.operators.size());
    return converted.operators.data();
}

/// The converter may reorder and drop tensors, so each is found by its name.
Result<std::vector<Port>> portsOf(std::span<const FileTensor> tensors,
                                  const std::vector<FileTensor>& ours, const ValueIds& values,
                                  const Graph& graph) {
    std::vector<Port> ports;
    for (const FileTensor& tensor : tensors) {
        const auto found = std::ranges::find(ours, tensor.name, &FileTensor::name);
        if (found == ours.end())
            return fail("its NPU graph has an unknown input or output, '{}'", tensor.name);
        if (tensor.type != found->type ||
            checkedByteSize(DType::Int8, tensor.shape) != elementCount(found->shape)) {
            return fail("it changed the type or the size of '{}'", tensor.name);
        }
        const std::size_t argument = found - ours.begin();
        ports.push_back({argument, graph[values[argument]].type.order == DimOrder::ChannelsLast});
    }
    return ports;
}

Result<Payload> extract(const FileOperator& npu, const TfliteFile& source, const VendorJob& job) {
    // After the data come microcode, weights and kernels; after the results, scratch memory, and in
    // version 1 also the buffers for profiling and debugging.
    constexpr std::size_t constants = 3;
    const std::size_t results = source.outputs.size();
    const std::span<const FileTensor> inputs = npu.inputs;
    const auto isBytes = [](const FileTensor& tensor) { return tensor.type == "UINT8"; };
    if (inputs.size() < constants || !std::ranges::all_of(inputs.last(constants), isBytes))
        return fail("its NPU graph lacks the microcode, the weights or the kernels");
    if (npu.outputs.size() != results + 1 && npu.outputs.size() != results + 3) {
        return fail("its NPU graph has {} outputs, and not {} or {}", npu.outputs.size(),
                    results + 1, results + 3);
    }
    const Partition& partition = job.plan.partitions[job.call.partition];
    const std::span<const FileTensor> parts = inputs.last(constants);
    Payload payload{.inputArguments = source.inputs.size(),
                    .version = npu.outputs.size() == results + 1 ? 0 : 1,
                    .microcode = parts[0].data,
                    .weights = parts[1].data,
                    .kernels = parts[2].data};
    payload.inputs = LD_TRY(portsOf(inputs.first(inputs.size() - constants), source.inputs,
                                    partition.inputs, job.plan.graph));
    payload.outputs = LD_TRY(portsOf(std::span(npu.outputs).first(results), source.outputs,
                                     partition.outputs, job.plan.graph));
    std::set<std::size_t> written;
    for (const Port& port : payload.outputs) written.insert(port.argument);
    if (written.size() != results) return fail("its NPU graph does not write every output");
    return payload;
}

/// What a trace calls a numbered event. The names last as long as the process.
std::string_view eventName(std::size_t number) {
    static std::mutex mutex;
    static std::set<std::string> names;
    const std::scoped_lock lock(mutex);
    return *names.insert(fmt::format("operator {}", number)).first;
}

std::vector<DelegateOperator> tracedOperators(std::string_view log, const TfliteFile& source,
                                              const DelegateCall& call) {
    std::vector<DelegateOperator> traced;
    const std::vector<std::optional<std::size_t>> owners = operatorsOfKernelCalls(log, source);
    for (std::size_t event = 0; event < owners.size(); ++event) {
        if (const std::optional<std::size_t> owner = owners[event])
            traced.push_back({call.operators[*owner].node, {eventName(event)}});
    }
    return traced;
}

/// The device reads none of them. They tell people how the firmware must be built.
NamedFiles specsOf(const Recipe& recipe) {
    const auto text = [](std::string value) { return Bytes::own(std::move(value)); };
    NamedFiles specs{{"output_format", text("tflite")}, {"target", text(lowered(recipe.target))}};
    for (const std::string_view option : {fetchOption, kernelSelectionOption, profilingOption})
        specs[std::string(option)] = text(isOn(recipe, option) ? "True" : "False");
    return specs;
}

class Converter final : public VendorCompiler {
public:
    [[nodiscard]] std::string_view title() const override { return "NXP's converter"; }

    [[nodiscard]] Result<NamedFiles> run(const VendorJob& job, const Toolbox& tools,
                                         const Path& folder,
                                         const Progress& progress) const override {
        return convert(job.call.source.value().pieces, job.recipe, tools, folder, progress);
    }

    [[nodiscard]] Result<VendorOutput> read(const VendorJob& job,
                                            const NamedFiles& files) const override {
        const TfliteFile source = LD_TRY(readTflite(Bytes::join(job.call.source.value().pieces)));
        const TfliteFile converted =
            LD_TRY_IN(fail("its result cannot be read"), readTflite(files.at(convertedFile)));
        const FileOperator* npu = LD_TRY(soleGraph(converted, source, job));
        VendorOutput output{.specs = specsOf(job.recipe), .report = {files}};
        output.payload = LD_TRY(writePayload(LD_TRY(extract(*npu, source, job))));
        if (isOn(job.recipe, profilingOption))
            output.operators = tracedOperators(files.at(logFile).text(), source, job.call);
        return output;
    }
};

}  // namespace

const VendorCompiler& converter() {
    static const Converter instance;
    return instance;
}

}  // namespace lowerdeck::neutron
