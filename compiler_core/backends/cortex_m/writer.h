#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/api/kernel_backend.h"
#include "compiler_core/backends/api/operator_table.h"
#include "compiler_core/backends/cortex_m/signatures.h"

namespace lowerdeck::cortex_m {

/// By the names in signatures.cpp. Those that the release's kernel lacks are left out.
using Arguments = std::map<std::string_view, Argument>;

/// A ratio as multiplier * 2^(shift - 31).
struct Multiplier {
    std::int64_t multiplier = 0;
    std::int64_t shift = 0;
};
Multiplier multiplierOf(double ratio);
/// The same, if sums of up to `reach` survive its shift to the left.
Result<Multiplier> multiplierOf(double ratio, double reach);

/// Writes one node as kernel calls on int8 tensors. Shapes here are as they lie in memory, and
/// seeing a tensor under another shape costs nothing.
class KernelWriter {
public:
    KernelWriter(const LoweringContext& node, Release release, bool helium);

    const LoweringContext& context;
    const Release release;
    const bool helium;

    [[nodiscard]] bool has(std::string_view kernel) const;
    [[nodiscard]] Result<void> require(std::string_view kernel) const;
    [[nodiscard]] TensorType typeOf(Operand operand) const;
    [[nodiscard]] Shape shapeOf(Operand operand) const { return typeOf(operand).physicalShape(); }
    [[nodiscard]] double scaleOf(Operand operand) const;
    [[nodiscard]] std::int64_t zeroOf(Operand operand) const;
    [[nodiscard]] double scale() const { return context.result().quantization.value().scale(); }
    [[nodiscard]] std::int64_t zero() const {
        return context.result().quantization.value().zeroPoint;
    }
    /// The result's nearest stored value.
    [[nodiscard]] std::int64_t stored(double real) const;

    /// A constant of the result's rank is put into the result's order.
    Operand input(std::size_t index);
    Operand constant(const Tensor& tensor);
    Operand scratch(std::int64_t bytes);

    /// The same memory under another type.
    Operand alias(Operand operand, TensorType type);
    /// The same memory, contiguous.
    Operand view(Operand operand, Shape shape);
    /// The same memory as a channels-last image.
    Operand image(Operand operand, const Shape& nhwc);
    /// Quantized as the node's result is.
    [[nodiscard]] TensorType like(Shape shape) const;
    [[nodiscard]] TensorType likeImage(const Shape& nhwc) const;

    Operand call(std::string_view kernel, const Arguments& arguments, TensorType type);
    /// Of ExecuTorch's portable kernels, those that only move elements take integers too.
    Operand move(std::string kernel, std::vector<Argument> arguments, Shape shape);

    // These call nothing where nothing would change.
    Operand transpose(Operand operand, const Shape& shape, const Shape& order);
    Operand pad(Operand operand, const Shape& shape, const Shape& before, const Shape& after,
                std::int64_t filler);
    Operand expand(Operand operand, const Shape& from, const Shape& to);
    /// For an operand that is quantized as the result is.
    Operand clamp(Operand operand, Interval range);

    Result<Lowered> finish(Operand value) &&;

private:
    [[nodiscard]] TensorType reshaped(Operand operand, Shape shape) const;

    KernelSequence sequence_;
};

inline Traits int8(Layout layout, RangeRule range = RangeRule::Own) {
    return {.precisions = {schemes::a8w8}, .layout = layout, .range = range};
}

using Rows = std::vector<OperatorRow<KernelWriter>>;
Rows layerRows();
Rows algebraRows();
Rows elementwiseRows();
Rows movementRows();

}  // namespace lowerdeck::cortex_m
