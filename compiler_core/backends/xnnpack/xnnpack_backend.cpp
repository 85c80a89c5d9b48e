#include "compiler_core/backends/xnnpack/xnnpack_backend.h"

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/xnnpack/operators.h"
#include "compiler_core/backends/xnnpack/payload.h"

namespace lowerdeck {
namespace {

template <typename Kind>
concept Lowerable = requires(const Kind& op, xnnpack::FragmentBuilder& xnn) {
    xnnpack::lower(op, xnn);
};

Result<void> requireTensor(const TensorType& type) {
    constexpr std::int64_t maxDimensions = 6;
    if (type.logicalDType() != DType::Float32 || type.dtype == DType::Int16) {
        return fail("it has a tensor of {}; XNNPACK takes float32 and quantized int8", type.dtype);
    }
    if (type.rank() > maxDimensions) {
        return fail("it has a tensor of {} dimensions; XNNPACK allows up to {}", type.rank(),
                    maxDimensions);
    }
    if (type.byteSize() == 0) return fail("it has an empty tensor, of shape {}", type.shape);
    return {};
}

Error noSuchOperator(const LoweringContext& context) {
    const Node& node = callOf(context.graph, context.id);
    const auto* generic = node.as<Aten>();
    if (generic == nullptr) return fail("XNNPACK has no operator for {}", nameOf(node.op));
    for (const ValueId input : node.inputs) {
        const DType dtype = context.graph[input].type.dtype;
        if (dtype != DType::Float32)
            return fail("XNNPACK has no operator for {} on {}", generic->op, dtype);
    }
    return fail("XNNPACK has no operator for {} with these arguments", generic->op);
}

class XnnpackBackend final : public Backend {
public:
    [[nodiscard]] BackendKind kind() const override { return BackendKind::Delegate; }
    [[nodiscard]] std::string_view name() const override { return "xnnpack"; }
    [[nodiscard]] std::string_view title() const override { return "XNNPACK"; }

    [[nodiscard]] Traits traits(const Graph& graph, const Node& node,
                                const Recipe& /*recipe*/) const override {
        return std::visit(
            [&]<typename Kind>(const Kind& op) {
                if constexpr (Lowerable<Kind>) return xnnpack::traits(op, graph, node);
                return Traits{};
            },
            node.op);
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        return std::visit(
            [&]<typename Kind>(const Kind& op) -> Result<Lowered> {
                if constexpr (Lowerable<Kind>) {
                    LD_TRY(requireTensor(context.result()));
                    for (const ValueId input : context.node().inputs)
                        LD_TRY(requireTensor(context.graph[input].type));
                    xnnpack::FragmentBuilder xnn(context);
                    const Operand result = LD_TRY(xnnpack::lower(op, xnn));
                    return std::make_unique<xnnpack::Fragment>(std::move(xnn).finish(result));
                }
                return noSuchOperator(context);
            },
            context.node().op);
    }

    void emit(const EmitContext& context, Method& method) const override {
        const auto& [graph, partition, recipe, lowered] = context;
        Instruction call{xnnpack::writePayload(partition, lowered), {}};
        for (const ValueId output : partition.outputs) call.results.push_back({output});
        method.instructions.push_back(std::move(call));
    }
};

}  // namespace

const Backend& xnnpackBackend() {
    static const XnnpackBackend backend;
    return backend;
}

}  // namespace lowerdeck
