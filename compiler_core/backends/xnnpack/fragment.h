#pragma once

#include <xnnpack/schema_generated.h>

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck::xnnpack {

namespace fb = fb_xnnpack;
using Kind = fb::XNodeUnion;
using Builder = flatbuffers::FlatBufferBuilder;

/// XNNPACK knows no dim order: shapes here are physical, and every tensor is contiguous.
struct Value {
    TensorType type;
    std::optional<Tensor> constant;
    std::optional<ValueId> id;  // in the graph; none for a temporary or a constant
};

/// Writes an operator's table, given the serialized ids of its inputs and its output.
using Writer = std::function<flatbuffers::Offset<void>(Builder&, std::span<const std::uint32_t>,
                                                       std::uint32_t)>;

struct Operator {
    Kind kind;
    Operands inputs;
    Operand output;
    Interval clamp;
    Writer write;
};

/// One node as XNNPACK operators. Operands count its own values.
struct Fragment : LoweredNode {
    std::vector<Value> values;
    std::vector<Operator> operators;
};

class FragmentBuilder {
public:
    explicit FragmentBuilder(const LoweringContext& context) : context_(context) {}

    [[nodiscard]] const LoweringContext& context() const { return context_; }
    [[nodiscard]] bool quantized() const { return context_.result().quantization.has_value(); }
    [[nodiscard]] TensorType typeOf(Operand operand) const {
        return fragment_.values[operand.index].type;
    }
    /// The result's physical shape.
    [[nodiscard]] Shape resultShape() const { return context_.result().physicalShape(); }

    /// One of the node's inputs. A constant of the result's rank is put into the result's order.
    Operand input(std::size_t index);
    /// A constant input with its dimensions in the given order.
    Operand constantInput(std::size_t index, const Shape& order);
    Operand constant(Tensor value, std::optional<Quantization> quantization = {});
    /// A float constant of the given shape.
    Operand filled(const Shape& shape, float value);

    /// The output has this shape and is stored as the node's result is, or else as `storage` says.
    Operand add(Kind kind, Operands inputs, Shape shape, Writer write, Interval clamp = {},
                const std::optional<TensorType>& storage = {});
    Operand unary(Kind kind, Operand operand, Interval clamp = {},
                  const std::optional<TensorType>& storage = {});
    /// The operands have one rank, and broadcast.
    Operand binary(Kind kind, Operand left, Operand right, Interval clamp = {});
    // These two add nothing where they would change nothing.
    Operand reshape(Operand operand, const Shape& shape);
    Operand transpose(Operand operand, const Shape& order);

    /// Makes the operand, reshaped if need be, the node's result.
    Fragment finish(Operand result) &&;

private:
    Operand push(Value value);
    Operand forceReshape(Operand operand, const Shape& shape);

    const LoweringContext& context_;
    Fragment fragment_;
};

/// Writes a constant pad, in physical order.
Writer padding(const Shape& before, const Shape& after, float value);

/// FlatBuffers' form of a list of extents.
flatbuffers::Offset<flatbuffers::Vector<std::uint32_t>> writeDims(Builder& builder,
                                                                  const Shape& dims);

}  // namespace lowerdeck::xnnpack
