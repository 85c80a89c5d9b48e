#include "compiler_core/backends/neutron/backend.h"

#include "compiler_core/backends/neutron/subgraph.h"

namespace lowerdeck::neutron {
namespace {

const OperatorTable<TfliteBuilder>& operators() {
    static const OperatorTable<TfliteBuilder> rows{windowRows(), algebraRows(), elementwiseRows(),
                                                   movementRows()};
    return rows;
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
                                const Recipe& recipe) const override {
        return node.type.dtype == DType::Float32 ? operators().traits({graph, node, recipe})
                                                 : refused();
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        const Node& node = context.node();
        const auto* row = operators().find(node);
        if (row == nullptr) return noOperator(title(), context);
        // What has no operator is refused for that, and not for the floats that it was left with.
        if (row->traits({context.graph, node, context.recipe}).precisions != refused().precisions) {
            LD_TRY(requireTensor(node.type, node));
            for (const ValueId input : node.activations())
                LD_TRY(requireTensor(context.graph[input].type, node));
        }
        return row->lower(TfliteBuilder(context));
    }

    void emit(const EmitContext& context, Method& method) const override {
        Subgraph subgraph = joinFragments<Dialect>(context);
        mergeMovements(subgraph);
        DelegateCall call{
            .backendId = std::string(backendId),
            .source = VendorInput{"tflite", writeTflite(context.graph, subgraph), simulatorId}};
        for (const auto& step : subgraph.steps)
            call.operators.insert(call.operators.end(), step.operators.size(), {step.node});
        for (const ValueId input : context.partition.inputs)
            call.inputs.push_back(argumentFor(input, method));
        Operands results;
        for (const ValueId output : context.partition.outputs)
            results.push_back(argumentFor(output, method));
        method.instructions.push_back({std::move(call), std::move(results)});
    }

    [[nodiscard]] const VendorCompiler* vendorCompiler() const override { return &converter(); }
};

}  // namespace

const Backend& backend() {
    static const NeutronBackend instance;
    return instance;
}

}  // namespace lowerdeck::neutron
