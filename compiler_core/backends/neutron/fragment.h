#pragma once

#include <tflite/tflite_generated.h>

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/api/fragment.h"
#include "compiler_core/backends/api/operator_table.h"

// An operator that NXP's converter leaves behind is fatal, so the lowerings emit only what
// ExecuTorch's own NXP back end gives it, within the same limits.

namespace lowerdeck::neutron {

using tflite::Activation;
using tflite::Code;
using Value = FragmentValue<DType>;

inline constexpr std::int64_t quantMin = -128;
inline constexpr std::int64_t quantMax = 127;

/// Each operator reads those that it has.
struct Options {
    tflite::Padding padding = tflite::Padding::VALID;
    Pair kernel{1, 1};
    Pair stride{1, 1};
    Pair dilation{1, 1};
    Activation activation = Activation::NONE;
    std::int64_t axis = 0;
    float alpha = 0;
    bool alignCorners = false;
    Shape order;
};

/// RESHAPE and TRANSPOSE get their second input when they are written.
struct Dialect {
    using Element = DType;
    using Code = tflite::Code;
    using Options = neutron::Options;

    static constexpr auto legalShape = atLeastVector;
    static Value valueOf(DType dtype, Shape shape, std::optional<Quantization> qparams) {
        return {dtype, std::move(shape), std::move(qparams)};
    }
};

using Operator = FragmentOperator<Dialect>;

/// The nearest int8 value; it saturates.
std::int64_t quantizeScalar(double value, const Quantization& qparams);
/// The activation that does most of a clamp.
Activation activationFor(Interval clamp);
/// "its {what} is {value}; Neutron allows up to {max}"
Result<void> requireAtMost(std::string_view what, std::int64_t value, std::int64_t max);

class TfliteBuilder final : public FragmentBuilder<Dialect> {
public:
    using FragmentBuilder::FragmentBuilder;

    [[nodiscard]] Quantization qparamsOf(Operand operand) const {
        return (*this)[operand].quantization.value();
    }
    [[nodiscard]] const Quantization& resultQParams() const { return result.quantization.value(); }
    /// Fails if integers in units of `step` would overflow when they are scaled to the result's.
    [[nodiscard]] Result<void> requireRescalable(double step) const;
    /// Fails unless a layer's products can be scaled to its result.
    [[nodiscard]] Result<void> requireLayer() const;

    /// An int32 constant. It is a plain list unless it has several `columns`.
    Operand integers(const Shape& numbers, std::int64_t columns = 1);
    /// One int8 element that broadcasts against `like`.
    Operand scalar(std::int64_t stored, Quantization qparams, Operand like);

    // These add nothing where they would change nothing.
    Operand slice(Operand operand, const Shape& begin, const Shape& size);
    /// `filler` is the stored integer to pad with.
    Operand pad(Operand operand, const Shape& before, const Shape& after, std::int64_t filler);
    /// The same real values with the result's quantization parameters.
    Result<Operand> requantize(Operand operand);
    /// What is left of a clamp after an activation, and after saturating to int8.
    Operand finishClamp(Operand operand, Interval clamp, Activation applied = Activation::NONE);

    /// An operator with a fused activation, and then the rest of the clamp.
    Operand addClamped(Code code, Operands operands, Shape shape, Options options, Interval clamp);

private:
    Operand addReshape(Operand operand, Value output) override;
    Operand addTranspose(Operand operand, const Shape& order, Value output) override;
};

inline Traits int8(Layout layout, RangeRule range = RangeRule::Own) {
    return {.precisions = {schemes::a8w8}, .layout = layout, .range = range};
}

/// The traits of what its lowering always refuses. That is asked at once, so its reason is shown.
inline Traits refused() {
    return {};
}

using Rows = std::vector<OperatorRow<TfliteBuilder>>;
Rows windowRows();
Rows algebraRows();
Rows elementwiseRows();
Rows movementRows();

}  // namespace lowerdeck::neutron
