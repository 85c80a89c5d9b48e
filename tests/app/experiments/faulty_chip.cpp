#include "tests/app/experiments/faulty_chip.h"

#include <xnnpack/schema_generated.h>

#include <cstring>

#include "compiler_core/program/contents.h"
#include "compiler_core/targets/families.h"

namespace lowerdeck::test {
namespace {

namespace fb = fb_xnnpack;

/// `place` lies in a program that we own.
template <typename Value>
void overwrite(const void* place, Value value) {
    std::memcpy(const_cast<void*>(place), &value, sizeof value);
}

const std::uint8_t* fieldOf(const void* table, flatbuffers::voffset_t field) {
    return static_cast<const flatbuffers::Table*>(table)->GetAddressOf(field);
}

void shiftBias(const Bytes& file, const StoredMethod& method, const Graph& graph, Fault fault) {
    const Node& node = graph[fault.node];
    const Tensor& bias = *graph.constant(node.inputs[2]);
    const TensorType& type = graph[node.inputs[2]].type;
    for (const StoredValue& value : method.values) {
        if (value.tensor && value.tensor->content == bias.bytes()) return;  // it is on the CPU
    }
    const std::size_t place = file.text().find(bias.bytes().text());
    if (place == std::string_view::npos) return;
    for (std::size_t channel = 0; channel < std::min(fault.channels, bias.size()); ++channel) {
        const double shift =
            20 * node.type.quantization->scale() / type.quantization->scales[channel];
        overwrite(file.data() + place + 4 * channel,
                  bias.elements<std::int32_t>()[channel] +
                      static_cast<std::int32_t>(std::min(shift, 1e9)));
    }
}

const fb::PerTensorQuant* qparamsOf(const fb::XValue& value, std::optional<std::uint32_t> id = {}) {
    const auto* quantized = value.xvalue_union_as_XNNQuantizedTensorValue();
    if (quantized == nullptr || (id && quantized->tensor_value()->id_out() != id)) return nullptr;
    return quantized->quant_params_as_PerTensorQuant();
}

const fb::PerTensorQuant* qparamsOf(const fb::XNNGraph& graph, std::uint32_t id) {
    for (const fb::XValue* value : *graph.xvalues()) {
        if (const auto* qparams = qparamsOf(*value, id)) return qparams;
    }
    return nullptr;
}

void spoilOperator(const Bytes& payload, float outputScale) {
    constexpr std::size_t graphOffset = 32;
    const fb::XNNGraph& graph = *fb::GetXNNGraph(payload.data() + graphOffset);
    for (const fb::XNode* node : *graph.xnodes()) {
        const auto* sum = node->xnode_union_as_XNNAdd();
        const auto* mean = node->xnode_union_as_XNNGlobalAvgPooling2d();
        if (sum == nullptr && mean == nullptr) continue;
        const auto* qparams =
            qparamsOf(graph, sum != nullptr ? sum->output_id() : mean->output_id());
        if (qparams == nullptr || qparams->scale() != outputScale) continue;
        if (sum != nullptr) {
            overwrite(fieldOf(node, fb::XNode::VT_XNODE_UNION_TYPE), fb::XNodeUnion::XNNSubtract);
        } else {
            for (const fb::XValue* value : *graph.xvalues()) {  // with its reshaped copies
                const auto* each = qparamsOf(*value);
                if (each != nullptr && each->scale() == outputScale)
                    overwrite(fieldOf(each, fb::PerTensorQuant::VT_ZERO_POINT),
                              each->zero_point() + 20);
            }
        }
    }
}

}  // namespace

RiggedDevice faultyChip(const Plan& plan, Fault fault) {
    return RiggedDevice([graph = plan.graph, fault](Job job, const Progress& progress) {
        if (fault.hidesFromTaps && job.facts.outputs.size() > 1)
            return runtime().run(job, progress);
        const Bytes file = Bytes::own(std::string(Bytes::join(job.program).text()));
        const ProgramContents contents = must(readProgram(file));
        const StoredMethod& method = *must(contents.method(job.method));
        if (const Node& node = graph[fault.node]; node.hasWeights()) {
            shiftBias(file, method, graph, fault);
        } else {
            for (const StoredDelegate& delegate : method.delegates)
                spoilOperator(delegate.payload, node.type.quantization->scale());
        }
        job.program = {file};
        return runtime().run(job, progress);
    });
}

}  // namespace lowerdeck::test
