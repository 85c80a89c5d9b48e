#pragma once

#include <tosa/tosa_1.0_generated.h>

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/api/fragment.h"
#include "compiler_core/backends/api/operator_table.h"
#include "compiler_core/backends/ethos_u/backend.h"

namespace lowerdeck::ethos_u {

inline constexpr std::int64_t longestAxis = 65536;

/// Each operator reads those that it has.
struct Attributes {
    Shape kernel;
    Shape stride;
    Shape pad;  // top, bottom, left, right
    Shape dilation;
    Shape order;
    std::int64_t axis = 0;
    tosa::DType accumulator = tosa::DType::UNKNOWN;
    tosa::ResizeMode mode = tosa::ResizeMode::UNKNOWN;
    bool wideMultiplier = true;
    bool perChannel = false;
    Bytes low;
    Bytes high;
};

tosa::DType tosaType(DType dtype);

struct Dialect {
    using Element = tosa::DType;
    using Code = tosa::Op;
    using Options = Attributes;

    static constexpr auto legalShape = atLeastVector;
    static FragmentValue<tosa::DType> valueOf(DType dtype, Shape shape,
                                              const std::optional<Quantization>& /*qparams*/) {
        return {tosaType(dtype), std::move(shape)};
    }
};

using Entry = FragmentValue<tosa::DType>;
using Operator = FragmentOperator<Dialect>;

/// A tensor of a fragment, and what its integers stand for. TOSA itself knows no scales.
struct Value {
    Operand operand;
    tosa::DType type = tosa::DType::UNKNOWN;
    Shape shape;  // as it lies in memory
    double scale = 1;
    std::int64_t zeroPoint = 0;
    double reach = 0;  // no element is further than this from the zero point

    [[nodiscard]] bool isFloat() const { return type == tosa::DType::FP32; }
    [[nodiscard]] std::int64_t rank() const { return std::ssize(shape); }
};

/// The reach of a value that may be any integer of the range.
double fullReach(IntegerRange range, std::int64_t zeroPoint);

/// A limit may be met deep inside a lowering's arithmetic. The builder records the first such
/// refusal and `finish` returns it, so that lowerings read as plain formulas.
class TosaBuilder final : public FragmentBuilder<Dialect> {
public:
    TosaBuilder(const LoweringContext& node, Chip chip);

    const Chip chip;

    /// As it is stored; a constant lies in logical order.
    [[nodiscard]] Value stored(std::size_t index) const { return inputs_[index]; }
    /// In the result's dim order.
    Value arranged(std::size_t index);
    /// The type, shape, scale and zero point that the node's result must have. It is no tensor.
    [[nodiscard]] Value wanted() const;

    /// Null unless the value is a constant.
    [[nodiscard]] const Tensor* content(const Value& value) const;
    Value constant(const Tensor& tensor);
    /// Integers in the six bytes each of TOSA's int48.
    Value constant48(std::span<const std::int32_t> numbers);
    Value scalar(tosa::DType type, double number, std::int64_t rank = 1);
    Value zeroPointOf(const Value& value) {
        return scalar(value.type, static_cast<double>(value.zeroPoint));
    }
    Value shapeValue(const Shape& numbers);

    /// The result is as `like` says.
    Value apply(tosa::Op op, const std::vector<Value>& inputs, Value like, Attributes how = {});

    // These do nothing where nothing would change, and the first three fold constants.
    Value reshape(const Value& value, const Shape& shape);
    Value transpose(const Value& value, const Shape& order);
    Value slice(const Value& value, const Shape& begin, const Shape& size);
    Value tile(const Value& value, const Shape& multiples);
    Value concat(std::vector<Value> parts, std::int64_t axis);
    /// `filler` is a stored value.
    Value pad(const Value& value, const Shape& before, const Shape& after, double filler);

    /// "Ethos-U55", for refusals.
    [[nodiscard]] std::string_view limiter() const;
    void refuse(Error reason);
    /// Refuses with "`what` is 4; Ethos-U55 allows up to 3".
    void limit(std::string_view what, std::int64_t value, std::int64_t max);
    void limitOnU55(std::string_view what, std::int64_t value, std::int64_t max);

    /// The result may be an input or a constant.
    Result<Lowered> finish(const Value& value) &&;

private:
    Operand addReshape(Operand operand, Entry output) override;
    Operand addTranspose(Operand operand, const Shape& order, Entry output) override;
    /// `like`, for another tensor.
    [[nodiscard]] Value at(Operand operand, Value like) const;
    Tensor encode(Tensor tensor, const Entry& value) override;

    std::vector<Value> inputs_;
    std::optional<Error> refusal_;
};

/// The back end adds float where it has that.
inline Traits integers(Layout layout, RangeRule range = RangeRule::Own) {
    return {{schemes::a8w8, schemes::a16w8}, layout, range};
}

/// For an operator of one input that ends in a RESCALE, which can give any width.
inline Traits ofAnyWidths(Layout layout) {
    Traits traits = integers(layout);
    traits.mixesWidths = true;
    return traits;
}

// What TOSA does without a RESCALE needs the same quantization parameters on both sides.
using Rows = std::vector<OperatorRow<TosaBuilder>>;
Rows layerRows();
Rows imageRows();
Rows algebraRows();
Rows normalizationRows();
Rows elementwiseRows();
Rows movementRows();
Rows indexingRows();

}  // namespace lowerdeck::ethos_u
