#include "compiler_core/backends/cortex_m/backend.h"

#include "compiler_core/backends/cortex_m/access.h"
#include "compiler_core/backends/cortex_m/writer.h"

namespace lowerdeck::cortex_m {
namespace {

const OperatorTable<KernelWriter>& operators() {
    static const OperatorTable<KernelWriter> rows{layerRows(), algebraRows(), elementwiseRows(),
                                                  movementRows()};
    return rows;
}

Result<void> requireInt8(const LoweringContext& context) {
    const Node& node = context.node();
    ValueIds values(node.activations().begin(), node.activations().end());
    values.push_back(context.id);
    for (const ValueId id : values) {
        const TensorType& type = context.graph[id].type;
        if (type.byteSize() == 0) return fail("it has an empty tensor, of shape {}", type.shape);
        if (node.is<Convert>() || (type.dtype == DType::Int8 && type.quantization)) continue;
        return fail("it has a tensor of {}; the Cortex-M kernels take quantized int8", type.dtype);
    }
    return {};
}

class CortexMBackend final : public KernelBackend {
public:
    explicit CortexMBackend(Firmware usual) : usual_(usual) {}

    [[nodiscard]] std::string_view name() const override { return "cortex-m"; }
    [[nodiscard]] std::string_view title() const override { return "CMSIS-NN"; }

    [[nodiscard]] bool isAvailable(const Recipe& recipe) const override {
        return releaseOf(recipe) != Release::None;
    }

    [[nodiscard]] Traits traits(const Graph& graph, const Node& node,
                                const Recipe& recipe) const override {
        // What cannot be quantized goes on to `lower` as it is, for the true reason.
        return node.type.dtype == DType::Float32 ? operators().traits({graph, node, recipe})
                                                 : Traits{};
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        const Release release = releaseOf(context.recipe);
        if (release == Release::None) return fail("the firmware has no Cortex-M kernels");
        const auto* row = operators().find(context.node());
        if (row == nullptr) return noOperator(title(), context);
        LD_TRY(requireInt8(context));
        const bool helium = optionOf(optionsFor(usual_), context.recipe, heliumOption) == "true";
        return row->lower(KernelWriter(context, release, helium));
    }

    [[nodiscard]] std::optional<KernelAccess> accessOf(const Method& method,
                                                       const KernelCall& call) const override {
        return cortex_m::accessOf(method, call);
    }

private:
    [[nodiscard]] Release releaseOf(const Recipe& recipe) const {
        const TargetOption& drive = directDriveOption();
        if (optionOf({&drive, 1}, recipe, drive.name) == "true") return Release::None;
        const std::optional<Release> named =
            releaseNamed(optionOf(optionsFor(usual_), recipe, kernelsOption));
        return named ? *named : releaseNamed(recipe.runtime).value_or(Release::None);
    }

    Firmware usual_;
};

}  // namespace

const Backend& backendFor(Firmware usual) {
    static const std::array backends{CortexMBackend(Firmware::Helium),
                                     CortexMBackend(Firmware::Dsp),
                                     CortexMBackend(Firmware::WithoutKernels)};
    return backends.at(static_cast<std::size_t>(usual));
}

}  // namespace lowerdeck::cortex_m
