#pragma once

#include <optional>
#include <unordered_map>

#include "compiler_core/backends/api/backend.h"

// A delegate lowers each node to a fragment of its own operators, and joins a partition's fragments
// into a subgraph. Its Dialect says what those are made of:
//
//     Element      the type of a tensor's elements
//     Code         which operator it is
//     Options      an operator's attributes
//     legalShape   the shape that the delegate knows a physical shape by
//     valueOf      how it stores a tensor of a DType, a legal shape and a Quantization

namespace lowerdeck {

/// A delegate knows no dim order: shapes here are physical, and every tensor is contiguous.
template <typename Element>
struct FragmentValue {
    Element type{};
    Shape shape;
    std::optional<Quantization> quantization;
    std::optional<Tensor> constant;
    std::optional<ValueId> input;              // the graph's value, if it is computed outside
    bool fourBits = false;                     // only the low half of each byte counts
    std::vector<std::uint8_t> blockMultiples;  // of its channels' scales, for weights in blocks

    /// A temporary that is stored in the same way.
    [[nodiscard]] FragmentValue withShape(Shape other) const {
        return {type, std::move(other), quantization};
    }
};

/// How the delegate stores a tensor of the graph.
template <typename Dialect>
FragmentValue<typename Dialect::Element> storedAs(const TensorType& type) {
    return Dialect::valueOf(type.dtype, Dialect::legalShape(type.physicalShape()),
                            type.quantization);
}

/// The `legalShape` of a dialect that has no scalars.
inline Shape atLeastVector(Shape shape) {
    if (shape.empty()) shape = {1};
    return shape;
}

template <typename Dialect>
struct FragmentOperator {
    Dialect::Code code;
    Operands inputs;
    Operand output;
    Dialect::Options options;
};

/// One node in a delegate's operators. Operands index its own values.
template <typename Dialect>
struct Fragment : LoweredNode {
    std::vector<FragmentValue<typename Dialect::Element>> values;
    std::vector<FragmentOperator<Dialect>> operators;
    Operand result;
};

template <typename Dialect>
class FragmentBuilder {
public:
    using Entry = FragmentValue<typename Dialect::Element>;
    using Code = Dialect::Code;
    using Options = Dialect::Options;

    explicit FragmentBuilder(const LoweringContext& node)
        : context(node), result(storedAs<Dialect>(node.result())) {}
    virtual ~FragmentBuilder() = default;

    const LoweringContext& context;
    const Entry result;  // how the node's result is stored

    [[nodiscard]] bool quantized() const { return context.result().quantization.has_value(); }
    /// Valid until the next value is added.
    const Entry& operator[](Operand operand) const { return fragment_.values[operand.index]; }
    [[nodiscard]] Shape shapeOf(Operand operand) const { return (*this)[operand].shape; }

    /// One of the node's inputs, in the dim order of its own type.
    Operand storedInput(std::size_t index) {
        const TensorType& type = context.input(index);
        if (context.constant(index) != nullptr) return constantInput(index, type.dimOrder());
        Entry value = storedAs<Dialect>(type);
        value.input = context.node().inputs[index];
        return push(std::move(value));
    }
    /// The same, but a constant of the result's rank is put into the result's order.
    Operand input(std::size_t index) {
        const bool follows = context.constant(index) != nullptr &&
                             context.input(index).rank() == context.result().rank();
        return follows ? constantInput(index, context.result().dimOrder()) : storedInput(index);
    }
    Operands inputs() {
        Operands all(context.node().inputs.size());
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = input(i);
        return all;
    }
    /// A constant input with its dimensions in the given order.
    Operand constantInput(std::size_t index, const Shape& order) {
        std::optional<Quantization> qparams = context.input(index).quantization;
        if (qparams && qparams->axis) qparams->axis = inversePermutation(order)[*qparams->axis];
        return constant(context.constantInput(index, order), qparams);
    }
    Operand constant(Tensor tensor, const std::optional<Quantization>& qparams = {}) {
        Entry value =
            Dialect::valueOf(tensor.dtype(), Dialect::legalShape(tensor.shape()), qparams);
        if (tensor.shape() != value.shape) tensor = tensor.reshaped(value.shape);
        value.constant = encode(std::move(tensor), value);
        return push(std::move(value));
    }
    Operand push(Entry value) {
        fragment_.values.push_back(std::move(value));
        return {fragment_.values.size() - 1};
    }

    /// Appends an operator, and returns its output.
    Operand addAs(Entry output, Code code, Operands operands, Options options = {}) {
        const Operand added = push(std::move(output));
        fragment_.operators.push_back({code, std::move(operands), added, std::move(options)});
        return added;
    }
    /// The output is stored as the node's result is, in this shape.
    Operand add(Code code, Operands operands, Shape shape, Options options = {}) {
        return addAs(result.withShape(std::move(shape)), code, std::move(operands),
                     std::move(options));
    }
    /// The output has the result's shape too.
    Operand apply(Code code, Operands operands, Options options = {}) {
        return addAs(result, code, std::move(operands), std::move(options));
    }

    // These two add no operator where nothing would change.
    Operand reshape(Operand operand, Shape shape) {
        shape = Dialect::legalShape(std::move(shape));
        const Entry& value = (*this)[operand];
        if (value.shape == shape) return operand;
        if (!value.constant) return addReshape(operand, value.withShape(std::move(shape)));
        Entry reshaped = value;
        reshaped.constant = value.constant->reshaped(shape);
        reshaped.shape = std::move(shape);
        return push(std::move(reshaped));
    }
    Operand transpose(Operand operand, const Shape& order) {
        const Entry& value = (*this)[operand];
        Shape shape = permute(value.shape, order);
        if (movesNothing(value.shape, order)) return reshape(operand, std::move(shape));
        return addTranspose(operand, order, value.withShape(std::move(shape)));
    }

    /// Makes the operand the node's result. It is reshaped unless the last operator wrote it in the
    /// result's shape, so that every result is a tensor of its own.
    Lowered finish(Operand value) && {
        const bool computed =
            !fragment_.operators.empty() && fragment_.operators.back().output == value;
        if (!computed || (*this)[value].shape != result.shape)
            value = addReshape(value, (*this)[value].withShape(result.shape));
        return release(value);
    }

protected:
    /// The fragment. Its result may be an input or a constant.
    Lowered release(Operand value) {
        fragment_.result = value;
        return std::make_unique<Fragment<Dialect>>(std::move(fragment_));
    }

    virtual Operand addReshape(Operand operand, Entry output) = 0;
    virtual Operand addTranspose(Operand operand, const Shape& order, Entry output) = 0;
    /// A constant's elements, where `valueOf` has changed their type.
    virtual Tensor encode(Tensor tensor, const Entry& /*value*/) { return tensor; }

private:
    Fragment<Dialect> fragment_;
};

/// A partition in a delegate's operators. Operands index its values, of which some may be unused.
template <typename Dialect>
struct Subgraph {
    /// What one node's fragment became.
    struct Step {
        ValueId node;
        std::vector<FragmentOperator<Dialect>> operators;
        Operand result;
    };

    std::vector<FragmentValue<typename Dialect::Element>> values;
    std::vector<Step> steps;  // in the order that they run
    Operands inputs;          // in the partition's order
    Operands outputs;

    Operand push(FragmentValue<typename Dialect::Element> value) {
        values.push_back(std::move(value));
        return {values.size() - 1};
    }
};

/// Moves the values and operators out of a partition's fragments, and connects them.
template <typename Dialect>
Subgraph<Dialect> joinFragments(const EmitContext& context) {
    Subgraph<Dialect> subgraph;
    std::unordered_map<ValueId, Operand> places;
    for (const ValueId id : context.partition.inputs) {
        auto value = storedAs<Dialect>(context.graph[id].type);
        value.input = id;
        subgraph.inputs.push_back(places[id] = subgraph.push(std::move(value)));
    }
    Operands placed;
    for (const ValueId id : context.partition.nodes) {
        auto& fragment = dynamic_cast<Fragment<Dialect>&>(*context.lowered[id]);
        placed.clear();
        for (auto& value : fragment.values)
            placed.push_back(value.input ? places.at(*value.input)
                                         : subgraph.push(std::move(value)));
        for (auto& op : fragment.operators) {
            for (Operand& input : op.inputs) input = placed[input.index];
            op.output = placed[op.output.index];
        }
        places[id] = placed[fragment.result.index];
        subgraph.steps.push_back({id, std::move(fragment.operators), places[id]});
    }
    for (const ValueId id : context.partition.outputs) subgraph.outputs.push_back(places.at(id));
    return subgraph;
}

}  // namespace lowerdeck
