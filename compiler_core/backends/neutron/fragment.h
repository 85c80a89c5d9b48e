#pragma once

#include <neutron/tflite_generated.h>

#include <optional>
#include <vector>

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck::neutron {

using tflite::Activation;
using tflite::Code;

/// TFLite knows no dim order: shapes here are physical, and none has rank 0.
struct Value {
    Shape shape;
    std::optional<Quantization> grid;  // none for a list of extents or axes
    std::optional<Tensor> constant;    // anything else is int8
    std::optional<ValueId> id;         // in the graph; none for a temporary or a constant
};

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
struct Operator {
    Code code;
    Operands inputs;
    Operand output;
    Options options;
    ValueId node = 0;
};

/// One node as TFLite operators. Operands count its own values.
struct Fragment : LoweredNode {
    std::vector<Value> values;
    std::vector<Operator> operators;
};

Shape storedShape(const TensorType& type);

class FragmentBuilder {
public:
    explicit FragmentBuilder(const LoweringContext& context) : context_(context) {}

    [[nodiscard]] const LoweringContext& context() const { return context_; }
    [[nodiscard]] Shape shapeOf(Operand operand) const { return at(operand).shape; }
    [[nodiscard]] Quantization qparamsOf(Operand operand) const { return at(operand).grid.value(); }
    [[nodiscard]] Shape resultShape() const { return storedShape(context_.result()); }
    [[nodiscard]] const Quantization& resultGrid() const {
        return context_.result().quantization.value();
    }

    /// One of the node's inputs, in the dim order of its own type.
    Operand input(std::size_t index);
    /// The same, but a constant is put into the result's order.
    Operand inputLikeResult(std::size_t index);

    Operand constant(Tensor value, std::optional<Quantization> grid);
    /// An int32 constant. It is a plain list unless it has several `columns`.
    Operand integers(const Shape& numbers, std::int64_t columns = 1);
    /// One int8 element that broadcasts against `like`.
    Operand scalar(std::int64_t level, Quantization grid, Operand like);

    /// The output lies on `grid`, or else on that of the node's result.
    Operand add(Code code, Operands inputs, Shape shape, Options options = {},
                std::optional<Quantization> grid = {});
    // These add nothing where they would change nothing.
    Operand reshape(Operand operand, const Shape& shape);
    Operand transpose(Operand operand, const Shape& order);
    Operand slice(Operand operand, const Shape& begin, const Shape& size);
    /// `level` is the stored integer to pad with.
    Operand pad(Operand operand, const Shape& before, const Shape& after, std::int64_t level);
    /// The `paddings` input of TFLite's pads.
    Operand margins(const Shape& before, const Shape& after);

    /// Makes the operand, reshaped if need be, the node's result.
    Fragment finish(Operand result) &&;

private:
    [[nodiscard]] const Value& at(Operand operand) const { return fragment_.values[operand.index]; }
    Operand push(Value value);

    const LoweringContext& context_;
    Fragment fragment_;
};

}  // namespace lowerdeck::neutron
