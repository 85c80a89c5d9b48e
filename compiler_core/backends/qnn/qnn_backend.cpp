#include "compiler_core/backends/qnn/qnn_backend.h"

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/qnn/compiler.h"
#include "compiler_core/backends/qnn/operators.h"
#include "compiler_core/backends/qnn/options.h"
#include "compiler_core/backends/qnn/request.h"

namespace lowerdeck {
namespace {

template <typename Kind>
concept Lowerable = requires(const Kind& op, qnn::FragmentBuilder& htp) {
    qnn::lower(op, htp);
};

Result<void> requireTensor(const TensorType& type) {
    if (type.logicalDType() != DType::Float32)
        return fail("it has a tensor of {}; QNN gets float and quantized ones only", type.dtype);
    if (type.byteSize() == 0) return fail("it has an empty tensor, of shape {}", type.shape);
    return {};
}

Result<void> requireTensors(const LoweringContext& context) {
    LD_TRY(requireTensor(context.result()));
    for (const ValueId input : context.node().inputs)
        LD_TRY(requireTensor(context.graph[input].type));
    const qnn::Chip& chip = qnn::chipOf(context.recipe);
    if (!chip.hasFp16 && !context.result().quantization && !context.node().is<Convert>())
        return fail("the HTP of {} has no fp16", chip.name);
    return qnn::requireHalfRange(context);
}

class QnnBackend final : public Backend {
public:
    [[nodiscard]] BackendKind kind() const override { return BackendKind::Delegate; }
    [[nodiscard]] std::string_view name() const override { return "qnn"; }
    [[nodiscard]] std::string_view title() const override { return "QNN"; }

    [[nodiscard]] Traits traits(const Graph& graph, const Node& node,
                                const Recipe& recipe) const override {
        Traits traits = std::visit(
            [&]<typename Kind>(const Kind& op) {
                if constexpr (Lowerable<Kind>) return qnn::traits(op, {graph, node, recipe});
                return Traits{};
            },
            node.op);
        // What cannot be quantized keeps its offer of float, so that `lower` gets to say why not.
        if (!qnn::chipOf(recipe).hasFp16 && traits.precisions.size() > 1 &&
            node.type.dtype == DType::Float32) {
            std::erase(traits.precisions, schemes::fp32);
        }
        return traits;
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        return std::visit(
            [&]<typename Kind>(const Kind& op) -> Result<Lowered> {
                if constexpr (Lowerable<Kind>) {
                    if constexpr (std::is_same_v<Kind, Aten>) LD_TRY(qnn::requireLowering(op));
                    LD_TRY(requireTensors(context));
                    qnn::FragmentBuilder htp(context);
                    LD_TRY(htp.requireOpenClamp());
                    const Operand result = LD_TRY(qnn::lower(op, htp));
                    return std::make_unique<qnn::Fragment>(std::move(htp).finish(result));
                } else if constexpr (std::is_same_v<Kind, ExtraResult>) {
                    const Node& call = callOf(context.graph, context.id);
                    return qnn::noLowering(call.as<Aten>()->op);
                }
                return qnn::noLowering(nameOf(context.node().op));
            },
            context.node().op);
    }

    void emit(const EmitContext& context, Method& method) const override {
        const auto& [graph, partition, recipe, lowered] = context;
        method.instructions.push_back(qnn::writeRequest(graph, partition, lowered));
    }

    [[nodiscard]] MemoryRules memoryRules(const Recipe& recipe) const override {
        return {.externalIo = qnn::isOn(recipe, qnn::sharedBufferOption)};
    }

    [[nodiscard]] const VendorCompiler* vendorCompiler() const override {
        return &qnn::sdkCompiler();
    }
};

}  // namespace

const Backend& qnnBackend() {
    static const QnnBackend backend;
    return backend;
}

}  // namespace lowerdeck
