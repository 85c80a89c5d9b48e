#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler_core/backends/api/backend.h"
#include "compiler_core/backends/qnn/chips.h"
#include "compiler_core/backends/qnn/half_range.h"

namespace lowerdeck::qnn {

/// QNN validates five, but few operators run on them, and some reshapes of them do not compile.
inline constexpr std::size_t maxDimensions = 4;

/// A tensor as QNN sees it. Shapes are physical, and activations unsigned.
struct Value {
    DType dtype = DType::Float32;
    Shape shape;
    std::optional<Quantization> quantization;
    std::optional<Bytes> constant;
    std::optional<ValueId> id;  // in the graph; none for a temporary or a constant
    bool fourBits = false;
};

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

struct Operator {
    std::string_view type;  // "Conv2d"
    Operands inputs;
    Operand output;
    Parameters parameters;
};

/// One node as QNN operators. Operands count its own values.
struct Fragment : LoweredNode {
    std::vector<Value> values;
    std::vector<Operator> operators;
    bool dumped = false;  // its temporaries are to be visible to the runtime's tracer
};

/// The shape that QNN knows a tensor by: it has neither scalars nor more than four dimensions.
Shape heldShape(Shape physical);
/// How the HTP holds a tensor of the graph: the same real values, on unsigned levels.
Value heldAs(const TensorType& type);

class FragmentBuilder {
public:
    explicit FragmentBuilder(const LoweringContext& context) : context_(context) {}

    [[nodiscard]] const LoweringContext& context() const { return context_; }
    [[nodiscard]] const Chip& chip() const { return chipOf(context_.recipe); }
    [[nodiscard]] bool quantized() const { return context_.result().quantization.has_value(); }
    [[nodiscard]] bool is16Bit() const { return context_.result().dtype == DType::Int16; }
    [[nodiscard]] Shape shapeOf(Operand operand) const {
        return fragment_.values[operand.index].shape;
    }
    /// How the node's result is held.
    [[nodiscard]] Value result() const { return heldAs(context_.result()); }

    /// One of the node's inputs. A constant of the result's rank is put into the result's order.
    Operand input(std::size_t index);
    /// An input with its logical dimensions in the given order.
    Operand inputInOrder(std::size_t index, const Shape& order);
    /// A layer's weights or bias, which stay signed. Output channels lie along `axis`.
    Operand coefficients(std::size_t index, const Tensor& arranged, std::int64_t axis);
    /// A constant of the result's element type, which holds `value` exactly.
    Operand scalar(float value, const Shape& shape);
    /// A float constant.
    Operand constant(const Tensor& values);

    /// Adds an operator. Its output is held as the node's result is, or as `like`, in this shape.
    Operand add(std::string_view type, Operands inputs, Shape shape, Parameters parameters = {},
                const std::optional<Value>& like = {});
    // These three add nothing where they would change nothing.
    Operand reshape(Operand operand, const Shape& shape);
    /// `shape` may be the operand's own or have more than four dimensions.
    Operand transpose(Operand operand, const Shape& shape, const Shape& order);
    Operand clampIfNeeded(Operand operand, Interval range);
    /// The SDK compiles a clamp whose bounds are one level, and the graph then fails to run.
    [[nodiscard]] Result<void> requireOpenClamp() const;

    /// Makes the operand, reshaped if need be, the node's result.
    Fragment finish(Operand result) &&;

private:
    Operand push(Value value);
    Operand clamp(Operand operand, Interval range);
    Operand constantInput(std::size_t index, const Shape& order);
    Operand moved(std::string_view type, Operand operand, Shape shape, Parameters parameters = {});
    [[nodiscard]] Interval storableRange() const;

    const LoweringContext& context_;
    Fragment fragment_;
};

}  // namespace lowerdeck::qnn
