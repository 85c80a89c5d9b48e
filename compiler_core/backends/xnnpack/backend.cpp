#include "compiler_core/backends/xnnpack/backend.h"

#include "compiler_core/backends/xnnpack/payload.h"

namespace lowerdeck::xnnpack {
namespace {

const OperatorTable<XnnBuilder>& operators() {
    static const OperatorTable<XnnBuilder> rows{windowRows(), algebraRows(), elementwiseRows(),
                                                movementRows()};
    return rows;
}

Result<void> requireTensor(const TensorType& type) {
    constexpr std::int64_t maxDimensions = 6;
    if (type.logicalDType() != DType::Float32 || type.dtype == DType::Int16) {
        return fail("it has a tensor of {}; XNNPACK takes float32 and quantized int8", type.dtype);
    }
    if (type.rank() > maxDimensions) {
        return fail("it has a tensor of {} dimensions; XNNPACK allows up to {}", type.rank(),
                    maxDimensions);
    }
    return {};
}

class XnnpackBackend final : public Backend {
public:
    [[nodiscard]] BackendKind kind() const override { return BackendKind::Delegate; }
    [[nodiscard]] std::string_view name() const override { return "xnnpack"; }
    [[nodiscard]] std::string_view title() const override { return "XNNPACK"; }

    [[nodiscard]] Traits traits(const Graph& graph, const Node& node,
                                const Recipe& recipe) const override {
        return operators().traits({graph, node, recipe});
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        const auto* row = operators().find(context.node());
        if (row == nullptr) return noOperator(title(), context);
        LD_TRY(requireTensors(context, requireTensor));
        return row->lower(XnnBuilder(context));
    }

    [[nodiscard]] Result<void> generalize(std::span<const Lowered> probes,
                                          const DynamicShapes& /*shapes*/) const override {
        return generalizeFragments(probes);
    }

    void emit(const EmitContext& context, Method& method) const override {
        Subgraph subgraph = joinFragments<Dialect>(context);
        limitChains(subgraph);
        method.instructions.push_back(callInstruction(
            writePayload(subgraph, context.recipe.target == halfTarget), context.partition));
    }
};

}  // namespace

const Backend& backend() {
    static const XnnpackBackend instance;
    return instance;
}

}  // namespace lowerdeck::xnnpack
