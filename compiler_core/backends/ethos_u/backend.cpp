#include "compiler_core/backends/ethos_u/backend.h"

#include "compiler_core/backends/api/generic_calls.h"
#include "compiler_core/backends/ethos_u/fragment.h"
#include "compiler_core/backends/ethos_u/tosa_file.h"
#include "compiler_core/backends/ethos_u/vela.h"

namespace lowerdeck::ethos_u {
namespace {

const OperatorTable<TosaBuilder>& operators() {
    static const OperatorTable<TosaBuilder> rows{
        layerRows(),       imageRows(),    algebraRows(), normalizationRows(),
        elementwiseRows(), movementRows(), indexingRows()};
    return rows;
}

/// TOSA may well have the operator, so the reason does not say otherwise.
Error notLowered(const Graph& graph, ValueId value) {
    const Node& node = callOf(graph, value);
    const auto* generic = node.as<Aten>();
    if (generic == nullptr) return fail("Lowerdeck does not write {} as TOSA", nameOf(node.op));
    const DType dtype = node.inputs.empty() ? node.type.dtype : graph[node.inputs[0]].type.dtype;
    if (dtype == DType::Float32) return fail("Lowerdeck does not write {} as TOSA", generic->op);
    return fail("Lowerdeck does not write {} on {} as TOSA", generic->op, dtype);
}

Result<void> requireTensor(const TensorType& type, const TosaBuilder& tosa) {
    constexpr std::int64_t maxDimensions = 6;
    constexpr std::size_t maxBytes = std::size_t{1} << 29;  // so that it fits widened to int32
    const Node& node = tosa.context.node();
    const bool floats = tosa.chip == Chip::AnyTosa;
    // Booleans, bytes and indices are there for the sake of the quantized nodes beside them.
    const bool isAuxiliary = quantizes(tosa.context.recipe) &&
                             node.has(OpTrait::Movement | OpTrait::Generic) &&
                             (type.dtype == DType::Int64 || type.dtype == DType::UInt8 ||
                              (type.dtype == DType::Bool && tosa.chip != Chip::U55));
    if (floats && !quantizes(tosa.context.recipe) && node.is<Aten, Function, Normalize>() &&
        type.dtype != DType::Int32)
        return notLowered(tosa.context.graph, tosa.context.id);
    if (!type.quantization && type.dtype != DType::Int32 && !isAuxiliary &&
        (!floats || type.dtype != DType::Float32 || node.is<Aten, Function, Normalize>())) {
        return fail("it has a tensor of {}; {} takes {}", type.dtype, tosa.limiter(),
                    floats && !node.is<Aten>() ? "float32, int32 and quantized values"
                                               : "int32 and quantized values");
    }
    if (type.rank() > maxDimensions) {
        return fail("it has a tensor of {} dimensions; {} allows up to {}", type.rank(),
                    tosa.limiter(), maxDimensions);
    }
    if (type.byteSize() >= maxBytes)
        return fail("its tensor of shape {} is too large for {}", type.shape, tosa.limiter());
    return {};
}

std::string specificationOf(Chip chip, const TosaFile& file) {
    if (chip == Chip::U55) return "TOSA-1.0+INT+int16+int4+u55";
    if (chip == Chip::U85) return "TOSA-1.0+INT+int16+int4+cf";
    return fmt::format("TOSA-1.0{}{}{}", file.hasFloats ? "+FP" : "",
                       file.hasIntegers ? "+INT" : "", file.hasIntegers ? "+int16" : "");
}

class TosaBackend final : public Backend {
public:
    explicit TosaBackend(Chip chip) : chip_(chip) {}

    [[nodiscard]] BackendKind kind() const override { return BackendKind::Delegate; }
    [[nodiscard]] std::string_view name() const override { return isNpu() ? "ethos-u" : "tosa"; }
    [[nodiscard]] std::string_view title() const override { return isNpu() ? "Ethos-U" : "TOSA"; }

    [[nodiscard]] Traits traits(const Graph& graph, const Node& node,
                                const Recipe& recipe) const override {
        Traits traits = operators().traits({graph, node, recipe});
        // What cannot be quantized goes on to `lower` as it is, for the true reason.
        const bool readsFloats = node.is<Aten>() && !node.inputs.empty() &&
                                 graph[node.input()].type.dtype == DType::Float32;
        if (node.type.dtype != DType::Float32 && !readsFloats) traits.precisions = {schemes::fp32};
        // A quantized model keeps to the integer profile.
        if (!isNpu() && recipe.precision.isFloat() && !traits.precisions[0].isFloat())
            traits.precisions.push_back(schemes::fp32);
        // A U55's two operands must have one type.
        if (const auto* op = node.as<Binary>();
            op != nullptr && op->kind == Binary::Kind::Mul && chip_ == Chip::U85 &&
            std::ranges::none_of(node.inputs, [&](ValueId id) { return graph[id].is<Constant>(); }))
            traits.mixesWidths = true;
        return traits;
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        const Node& node = context.node();
        const auto* row = operators().find(node);
        if (row == nullptr) return notLowered(context.graph, context.id);
        LD_TRY(requireOnlyIndicesWide(context));
        TosaBuilder tosa(context, chip_);
        LD_TRY(requireTensors(context,
                              [&](const TensorType& type) { return requireTensor(type, tosa); }));
        if (node.is<Reorder>() && !node.type.quantization && node.type.dtype == DType::Float32 &&
            !context.recipe.precision.isFloat()) {
            return fail("a quantized model keeps to TOSA's integer profile");
        }
        return row->lower(std::move(tosa));
    }

    void emit(const EmitContext& context, Method& method) const override {
        TosaFile file = writeTosa(context);
        DelegateCall call{.backendId = std::string(isNpu() ? ethosUDelegate : tosaDelegate),
                          .operators = std::move(file.operators),
                          .source = VendorInput{"tosa", {file.bytes}, tosaDelegate}};
        if (!isNpu()) call.payload = file.bytes;
        call.specs["tosa_spec"] = Bytes::own(specificationOf(chip_, file));
        call.specs["output_format"] = Bytes::own(std::string(isNpu() ? "vela" : "tosa"));
        appendNpuCall(callInstruction(std::move(call), context.partition), method);
    }

    [[nodiscard]] const VendorCompiler* vendorCompiler() const override {
        return isNpu() ? &vela() : nullptr;
    }

private:
    [[nodiscard]] bool isNpu() const { return chip_ != Chip::AnyTosa; }

    Chip chip_;
};

}  // namespace

const Backend& backendFor(Chip chip) {
    static const std::array backends{TosaBackend(Chip::AnyTosa), TosaBackend(Chip::U55),
                                     TosaBackend(Chip::U85)};
    return backends[static_cast<std::size_t>(chip)];
}

}  // namespace lowerdeck::ethos_u
