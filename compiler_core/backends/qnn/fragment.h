#pragma once

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/api/fragment.h"
#include "compiler_core/backends/api/operator_table.h"
#include "compiler_core/backends/qnn/chips.h"
#include "compiler_core/backends/qnn/half_range.h"

// The lowerings' rules restate what the SDK's validation and its emulator show.

namespace lowerdeck::qnn {

/// QNN validates five, but few operators run on them, and some reshapes of them do not compile.
inline constexpr std::size_t maxDimensions = 4;

using Value = FragmentValue<DType>;

struct Parameter {
    std::string_view name;
    std::string_view type;  // "UINT_32"
    Shape dims;             // none for a scalar
    std::vector<double> values;
};

using Parameters = std::vector<Parameter>;

Parameter count(std::string_view name, std::int64_t value);
Parameter flag(std::string_view name, bool value);
Parameter real(std::string_view name, double value);
Parameter list(std::string_view name, const Shape& values);
/// With `columns` values to a row.
Parameter table(std::string_view name, const Shape& values, std::int64_t columns,
                std::string_view type = "UINT_32");

struct Dialect {
    using Element = DType;
    using Code = std::string_view;  // "Conv2d"
    using Options = Parameters;

    /// There are neither scalars nor more than four dimensions.
    static Shape legalShape(Shape shape);
    /// The HTP stores the same real values as unsigned integers.
    static Value valueOf(DType dtype, Shape shape, std::optional<Quantization> qparams);
};

class HtpBuilder final : public FragmentBuilder<Dialect> {
public:
    using FragmentBuilder::FragmentBuilder;

    [[nodiscard]] bool is16Bit() const { return context.result().dtype == DType::Int16; }
    /// The SDK compiles a clamp whose bounds are one stored value, and the graph then fails to run.
    [[nodiscard]] Result<void> requireOpenClamp() const;

    /// An input with its logical dimensions in the given order.
    Operand inputInOrder(std::size_t index, const Shape& order);
    /// A layer's weights with their dimensions in the given order.
    Operand weights(const Shape& order);
    /// A matrix of 4-bit weights in blocks, as those of a pointwise convolution.
    Operand blockWeights();
    Operand bias();
    /// A layer's weights or bias, which stay signed. Output channels lie along `axis`.
    Operand coefficients(std::size_t index, const Tensor& arranged, std::int64_t axis);
    /// A constant of the result's element type, which holds `value` exactly.
    Operand scalar(float value, const Shape& shape);

    // These two add nothing where they would change nothing.
    /// Transposes the operand as if it had `shape`, which may have more than four dimensions.
    Operand transposeAs(Operand operand, const Shape& shape, const Shape& order);
    Operand clampIfNeeded(Operand operand, Interval range);

private:
    Operand addReshape(Operand operand, Value output) override;
    Operand addTranspose(Operand operand, const Shape& order, Value output) override;
    Tensor encode(Tensor tensor, const Value& value) override;
    Operand clamp(Operand operand, Interval range);
    [[nodiscard]] Interval storableRange() const;
};

inline Traits anyPrecision(Layout layout, RangeRule range = RangeRule::Own) {
    return {{namedSchemes.begin(), namedSchemes.end()}, layout, range};
}

inline bool wants16Bit(const Candidate& candidate) {
    return settingsFor(candidate.recipe, candidate.node.origins).precision.activations ==
           DType::Int16;
}

/// `around`, as the width of a single image, which the HTP runs most reliably.
Shape asOneImage(const Shape& shape, std::int64_t dim);
/// Both shapes, with neighbouring dimensions merged where they broadcast alike.
std::pair<Shape, Shape> mergedAlike(const Shape& left, const Shape& right);
using Rows = std::vector<OperatorRow<HtpBuilder>>;
Rows windowRows();
Rows algebraRows();
Rows elementwiseRows();
Rows movementRows();
Rows indexingRows();

}  // namespace lowerdeck::qnn
