#include "compiler_core/backends/qnn/backend.h"

#include "compiler_core/backends/api/generic_calls.h"
#include "compiler_core/backends/qnn/fragment.h"
#include "compiler_core/backends/qnn/options.h"
#include "compiler_core/backends/qnn/request.h"

namespace lowerdeck::qnn {
namespace {

const OperatorTable<HtpBuilder>& operators() {
    static const OperatorTable<HtpBuilder> rows{windowRows(), algebraRows(), elementwiseRows(),
                                                movementRows(), indexingRows()};
    return rows;
}

/// QNN may well have the operator, so the reason does not say otherwise.
Error noLowering(const Node& node) {
    const auto* generic = node.as<Aten>();
    return fail("Lowerdeck has no QNN lowering for {}",
                generic != nullptr ? generic->op : nameOf(node.op));
}

Result<void> requireTensor(const TensorType& type, const Node& node) {
    // The rows for generic calls say which others they take.
    const bool isAuxiliary =
        (node.is<Aten>() && type.dtype != DType::Float64 && sizeOf(type.dtype) != 2) ||
        (node.is<Reshape, Permute, Reorder>() && type.dtype == DType::UInt8) ||
        (node.is<Reshape>() && type.dtype == DType::Bool);
    if (type.logicalDType() == DType::Float32 || isAuxiliary) return {};
    return fail("it has a tensor of {}; QNN gets float and quantized ones only", type.dtype);
}

bool computesWithFloats(const Graph& graph, const Node& node) {
    return node.type.dtype == DType::Float32 ||
           (!node.inputs.empty() && graph[node.input()].type.dtype == DType::Float32);
}

class QnnBackend final : public Backend {
public:
    [[nodiscard]] BackendKind kind() const override { return BackendKind::Delegate; }
    [[nodiscard]] std::string_view name() const override { return "qnn"; }
    [[nodiscard]] std::string_view title() const override { return "QNN"; }

    [[nodiscard]] Traits traits(const Graph& graph, const Node& node,
                                const Recipe& recipe) const override {
        Traits traits = operators().traits({graph, node, recipe});
        // What cannot be quantized keeps its offer of float, so that `lower` gets to say why not.
        if (!chipOf(recipe).hasFp16 && traits.precisions.size() > 1 &&
            computesWithFloats(graph, node)) {
            std::erase(traits.precisions, schemes::fp32);
        }
        return traits;
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        const auto* row = operators().find(context.node());
        if (row == nullptr) return noLowering(callOf(context.graph, context.id));
        LD_TRY(requireOnlyIndicesWide(context));
        LD_TRY(requireTensors(
            context, [&](const TensorType& type) { return requireTensor(type, context.node()); }));
        const Chip& chip = chipOf(context.recipe);
        if (!chip.hasFp16 && computesWithFloats(context.graph, context.node()) &&
            !context.node().is<Convert>())
            return fail("the HTP of {} has no fp16", chip.name);
        LD_TRY(requireHalfRange(context));
        HtpBuilder htp(context);
        LD_TRY(htp.requireOpenClamp());
        return row->lower(std::move(htp));
    }

    void emit(const EmitContext& context, Method& method) const override {
        appendNpuCall(writeRequest(context), method);
    }

    [[nodiscard]] MemoryRules memoryRules(const Recipe& recipe) const override {
        return {.externalIo = isOn(recipe, sharedBufferOption)};
    }

    [[nodiscard]] const VendorCompiler* vendorCompiler() const override { return &sdkCompiler(); }
};

}  // namespace

const Backend& backend() {
    static const QnnBackend instance;
    return instance;
}

}  // namespace lowerdeck::qnn
