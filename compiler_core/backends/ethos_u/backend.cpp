#include "compiler_core/backends/ethos_u/backend.h"

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/ethos_u/operators.h"
#include "compiler_core/backends/ethos_u/tosa_file.h"
#include "compiler_core/backends/ethos_u/vela.h"

namespace lowerdeck::ethos_u {
namespace {

template <typename Kind>
concept Lowerable = requires(const Kind& op, FragmentBuilder& tosa) {
    lower(op, tosa);
};

bool hasOperator(const Node& node) {
    if (const auto* generic = node.as<Aten>()) return isIntegerSum(*generic, node.type);
    return std::visit([]<typename Kind>(const Kind&) { return Lowerable<Kind>; }, node.op);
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

Layout layoutOf(const Node& node) {
    if (node.is<Conv2d, ConvTranspose2d, MaxPool2d, AvgPool2d, Resize>())
        return Layout::ChannelsLast;
    if (node.is<Reshape, Linear, MatMul, LayerNorm, Aten, ExtraResult>()) return Layout::Contiguous;
    return node.is<Permute>() ? Layout::Free : Layout::Uniform;
}

/// What TOSA does without a RESCALE needs one grid on both sides.
RangeRule rangeOf(const Node& node) {
    if (const auto* op = node.as<Reduce>()) {
        const bool picks = op->kind == Reduce::Kind::Max || op->kind == Reduce::Kind::Min;
        return picks ? RangeRule::KeepInput : RangeRule::Own;
    }
    if (const auto* op = node.as<Binary>()) {
        const bool picks = op->kind == Binary::Kind::Maximum || op->kind == Binary::Kind::Minimum;
        return picks ? RangeRule::ImposeOnInputs : RangeRule::Own;
    }
    if (const auto* op = node.as<Pad>()) return rangeOfPad(*op);
    if (node.is<Concat>()) return RangeRule::ImposeOnInputs;
    return node.is<MaxPool2d, AvgPool2d, Resize, Reshape, Permute, Expand, Slice>()
               ? RangeRule::KeepInput
               : RangeRule::Own;
}

Result<void> requireTensor(const TensorType& type, const FragmentBuilder& tosa) {
    constexpr std::int64_t maxDimensions = 6;
    constexpr std::size_t maxBytes = std::size_t{1} << 29;  // so that it fits widened to int32
    const bool floats = tosa.chip == Chip::AnyTosa;
    if (!type.quantization && type.dtype != DType::Int32 &&
        (!floats || type.dtype != DType::Float32)) {
        return fail("it has a tensor of {}; {} takes {}", type.dtype, tosa.limiter(),
                    floats ? "float32, int32 and quantized values" : "int32 and quantized values");
    }
    if (type.rank() > maxDimensions) {
        return fail("it has a tensor of {} dimensions; {} allows up to {}", type.rank(),
                    tosa.limiter(), maxDimensions);
    }
    if (type.byteSize() == 0) return fail("it has an empty tensor, of shape {}", type.shape);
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

    [[nodiscard]] Traits traits(const Graph& /*graph*/, const Node& node,
                                const Recipe& recipe) const override {
        Traits traits{.layout = layoutOf(node), .range = rangeOf(node)};
        // What cannot be quantized goes on to `lower` as it is, for the true reason.
        if (!hasOperator(node) || node.type.dtype != DType::Float32) return traits;
        traits.precisions = {schemes::a8w8, schemes::a16w8};
        // A quantized model keeps to the integer profile.
        if (!isNpu() && recipe.precision == schemes::fp32)
            traits.precisions.push_back(schemes::fp32);
        return traits;
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        const Node& node = context.node();
        FragmentBuilder tosa(context, chip_);
        if (!hasOperator(node)) return notLowered(context.graph, context.id);
        LD_TRY(requireTensor(node.type, tosa));
        for (const ValueId input : node.inputs)
            LD_TRY(requireTensor(context.graph[input].type, tosa));
        if (node.is<Reorder>() && !node.type.quantization && node.type.dtype == DType::Float32 &&
            context.recipe.precision != schemes::fp32) {
            return fail("a quantized model keeps to TOSA's integer profile");
        }
        const Value result = std::visit(
            [&]<typename Kind>(const Kind& op) {
                if constexpr (Lowerable<Kind>) return ethos_u::lower(op, tosa);
                return Value{};
            },
            node.op);
        Fragment fragment = LD_TRY(std::move(tosa).finish(result));
        return std::make_unique<Fragment>(std::move(fragment));
    }

    void emit(const EmitContext& context, Method& method) const override {
        const auto& [graph, partition, recipe, lowered] = context;
        TosaFile file = writeTosa(graph, partition, lowered);
        DelegateCall call{.backendId = std::string(isNpu() ? ethosUDelegate : tosaDelegate),
                          .operators = std::move(file.operators),
                          .source = VendorInput{"tosa", {file.bytes}, tosaDelegate}};
        if (!isNpu()) call.payload = file.bytes;
        call.specs["tosa_spec"] = Bytes::own(specificationOf(chip_, file));
        call.specs["output_format"] = Bytes::own(std::string(isNpu() ? "vela" : "tosa"));
        for (const ValueId input : partition.inputs) call.inputs.push_back({input});
        Instruction instruction{std::move(call), {}};
        for (const ValueId output : partition.outputs) instruction.results.push_back({output});
        method.instructions.push_back(std::move(instruction));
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
