#pragma once

#include <tosa/tosa_1.0_generated.h>

#include <optional>
#include <vector>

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

/// One node as TOSA operators. Its first tensors are the node's inputs.
struct Fragment : LoweredNode {
    struct Entry {
        tosa::DType type;
        Shape shape;
        std::optional<Tensor> content;
    };
    struct Operator {
        tosa::Op op;
        std::vector<std::size_t> inputs;
        std::size_t output;
        Attributes attributes;
    };

    std::vector<Entry> tensors;
    std::vector<Operator> operators;
    std::size_t result = 0;
};

/// A tensor of a fragment, and what its integers stand for. TOSA itself knows no scales.
struct Value {
    std::size_t index = 0;
    tosa::DType type = tosa::DType::UNKNOWN;
    Shape shape;  // as it lies in memory
    double scale = 1;
    std::int64_t zeroPoint = 0;
    double reach = 0;  // no element is further than this from the zero point

    [[nodiscard]] bool isFloat() const { return type == tosa::DType::FP32; }
    [[nodiscard]] std::int64_t rank() const { return std::ssize(shape); }
};

tosa::DType tosaType(DType dtype);
/// TOSA's tensors here have at least one dimension.
Shape tosaShape(const TensorType& type);
/// The reach of a value that may take any of the levels.
double fullReach(IntegerRange levels, std::int64_t zeroPoint);

/// The first refusal is kept and `finish` returns it, so that lowering reads as plain arithmetic.
class FragmentBuilder {
public:
    FragmentBuilder(const LoweringContext& context, Chip chip);

    const LoweringContext& context;
    const Chip chip;

    /// As it is stored; a constant lies in logical order.
    [[nodiscard]] Value stored(std::size_t input) const { return inputs_[input]; }
    /// In the result's dim order.
    Value input(std::size_t input);
    /// The type, shape and grid that the node's result must have. It is no tensor.
    [[nodiscard]] Value wanted() const;
    /// Where a logical dimension of the result lies in memory.
    [[nodiscard]] std::int64_t axisOf(std::int64_t dim) const;
    /// A list with an item for each logical dimension, in the result's dim order.
    [[nodiscard]] Shape inMemoryOrder(const Shape& items) const;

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
    void limit(std::string_view what, std::int64_t value, std::int64_t most);
    void limitOnU55(std::string_view what, std::int64_t value, std::int64_t most);

    Result<Fragment> finish(const Value& result) &&;

private:
    Value add(Value like, std::optional<Tensor> content = {});
    Value addLike(const Value& value, const Tensor& content);
    void checkTransposeOnU55(const Value& value, const Shape& order);

    Fragment fragment_;
    std::vector<Value> inputs_;
    std::optional<Error> refusal_;
};

}  // namespace lowerdeck::ethos_u
