#include "compiler_core/backends/neutron/neutron_backend.h"

#include <algorithm>

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/neutron/converter.h"
#include "compiler_core/backends/neutron/operators.h"
#include "compiler_core/backends/neutron/subgraph.h"

namespace lowerdeck::neutron {
namespace {

template <typename Kind>
concept Lowerable = requires(const Kind& op, FragmentBuilder& npu) {
    lower(op, npu);
};

Traits traitsOf(const Graph& graph, const Node& node) {
    return std::visit(
        [&]<typename Kind>(const Kind& op) {
            if constexpr (Lowerable<Kind>) return traits(op, graph, node);
            return refused();
        },
        node.op);
}

std::int64_t maxDimensions(const Node& node) {
    if (node.is<Reshape>()) return 7;
    return node.is<Permute>() ? 6 : 5;
}

Result<void> requireTensor(const TensorType& type, const Node& node) {
    if (type.dtype != DType::Int8 || !type.quantization)
        return fail("it has a tensor of {}; Neutron takes only quantized int8", type.dtype);
    return requireAtMost("number of dimensions", type.rank(), maxDimensions(node));
}

Result<void> requireTensors(const LoweringContext& context) {
    const Node& node = context.node();
    LD_TRY(requireTensor(node.type, node));
    for (std::size_t i = 0; i < (node.hasWeights() ? 1 : node.inputs.size()); ++i)
        LD_TRY(requireTensor(context.input(i), node));
    return {};
}

Result<Lowered> lowerNode(const LoweringContext& context) {
    const Node& node = callOf(context.graph, context.id);
    // What has no operator is refused for that, and not for the floats that it was left with.
    if (traitsOf(context.graph, node).precisions != refused().precisions)
        LD_TRY(requireTensors(context));
    return std::visit(
        [&]<typename Kind>(const Kind& op) -> Result<Lowered> {
            if constexpr (Lowerable<Kind>) {
                FragmentBuilder npu(context);
                const Operand result = LD_TRY(lower(op, npu));
                return std::make_unique<Fragment>(std::move(npu).finish(result));
            }
            return fail("Neutron has no operator for {}", nameOf(node.op));
        },
        node.op);
}

/// NXP's runtime refuses a channels-last tensor of one channel. Both orders lie alike then, so it
/// gets the same memory under the other label.
Operand argumentFor(ValueId id, Method& method) {
    TensorType type = method.slots[id].type;
    if (type.order == DimOrder::Contiguous || type.shape[1] != 1) return {id};
    type.order = DimOrder::Contiguous;
    return method.add({.type = std::move(type), .aliasOf = Operand{id}, .value = id});
}

class NeutronBackend final : public Backend {
public:
    [[nodiscard]] BackendKind kind() const override { return BackendKind::Delegate; }
    [[nodiscard]] std::string_view name() const override { return "neutron"; }
    [[nodiscard]] std::string_view title() const override { return "Neutron"; }

    [[nodiscard]] Traits traits(const Graph& graph, const Node& node,
                                const Recipe& /*recipe*/) const override {
        return node.type.dtype == DType::Float32 ? traitsOf(graph, node) : refused();
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        return lowerNode(context);
    }

    void emit(const EmitContext& context, Method& method) const override {
        const auto& [graph, partition, recipe, lowered] = context;
        const Subgraph subgraph = joinFragments(graph, partition, lowered);
        DelegateCall call{
            .backendId = std::string(backendId),
            .source = VendorInput{"tflite", writeTflite(graph, subgraph), simulatorId}};
        for (const Operator& op : subgraph.operators) call.operators.push_back({op.node});
        for (const ValueId input : partition.inputs)
            call.inputs.push_back(argumentFor(input, method));
        Operands results;
        for (const ValueId output : partition.outputs)
            results.push_back(argumentFor(output, method));
        method.instructions.push_back({std::move(call), std::move(results)});
    }

    [[nodiscard]] const VendorCompiler* vendorCompiler() const override { return &converter(); }
};

}  // namespace

Result<void> requireAtMost(std::string_view what, std::int64_t value, std::int64_t most) {
    if (value <= most) return {};
    return fail("its {} is {}; Neutron allows up to {}", what, value, most);
}

const Backend& backend() {
    static const NeutronBackend instance;
    return instance;
}

}  // namespace lowerdeck::neutron
