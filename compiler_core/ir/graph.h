#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler_core/ir/op.h"
#include "compiler_core/ir/origin.h"

namespace lowerdeck {

/// A node and its one value: an index into Graph::nodes.
using ValueId = std::uint32_t;
using ValueIds = std::vector<ValueId>;

struct Node {
    Op op;
    ValueIds inputs;
    TensorType type;
    Origins origins;  // empty for inputs, constants and conversions
    /// Identifies the value across rewrites: a hash of operator and inputs, which a rewrite that
    /// computes the same value in another way keeps. Statistics are keyed by it.
    Hash key = 0;

    template <typename... Kinds>
    [[nodiscard]] bool is() const {
        return (std::holds_alternative<Kinds>(op) || ...);
    }
    template <typename Kind>
    [[nodiscard]] const Kind* as() const {
        return std::get_if<Kind>(&op);
    }
    /// Whether it has any of these traits.
    [[nodiscard]] bool has(OpTrait traits) const { return overlaps(traitsOfOp(op), traits); }
    [[nodiscard]] bool isSource() const { return has(OpTrait::Source); }
    /// Whether it is a layer, whose weights and bias have output channels along dimension 0.
    [[nodiscard]] bool hasWeights() const {
        return has(OpTrait::Affine) && has(OpTrait::Contraction);
    }
    /// The dimension of its result that holds the channels.
    [[nodiscard]] std::int64_t channelAxis() const {
        return has(OpTrait::Window) ? 1 : type.rank() - 1;
    }

    [[nodiscard]] ValueId input() const { return inputs[operands::input]; }
    [[nodiscard]] ValueId weights() const { return inputs[operands::weights]; }
    [[nodiscard]] ValueId bias() const { return inputs[operands::bias]; }
    [[nodiscard]] ValueId lhs() const { return inputs[operands::lhs]; }
    [[nodiscard]] ValueId rhs() const { return inputs[operands::rhs]; }
    /// Its inputs, without a layer's weights and bias.
    [[nodiscard]] std::span<const ValueId> activations() const {
        return std::span(inputs).first(hasWeights() ? 1 : inputs.size());
    }
};

/// After a call, `state` holds `value`.
struct StateUpdate {
    ValueId state;
    ValueId value;
};

/// A plain value. Every node comes after its inputs.
struct Graph {
    std::vector<Node> nodes;
    ValueIds inputs;
    ValueIds outputs;  // one may repeat a value, or be an input or a constant
    std::vector<StateUpdate> updates;

    const Node& operator[](ValueId id) const { return nodes[id]; }
    [[nodiscard]] ValueId size() const { return static_cast<ValueId>(nodes.size()); }

    /// Appends a node as it is.
    ValueId append(Node node);
    /// Appends a node whose type is declared.
    ValueId add(Op op, ValueIds operands, TensorType type, Origins origins = {});
    /// Appends a node with the logical type that its operator infers.
    Result<ValueId> infer(Op op, ValueIds operands, Origins origins = {});
    ValueId addConstant(Tensor value);

    /// The tensor, if the value is a constant.
    [[nodiscard]] const Tensor* constant(ValueId id) const;
    [[nodiscard]] std::vector<TensorType> logicalTypes(const ValueIds& ids) const;
    /// How often each value is read. Being an output or a state's next value counts as a use.
    [[nodiscard]] std::vector<std::uint32_t> useCounts() const;
};

/// A constant's values, dequantized if it is stored as integers.
Tensor logicalValues(const Node& constant);

/// Follows first inputs back from `id` past the nodes that have any of these traits.
ValueId lookThrough(const Graph& graph, ValueId id, OpTrait traits);

/// Whether the node looks up rows of a constant float table, which is its first input.
bool isEmbedding(const Graph& graph, const Node& node);

/// Drops the nodes that nothing depends on. Inputs stay.
Graph withoutDeadNodes(Graph graph);

/// The node's meaning as ATen calls. It has none for a source or an extra result.
AtenForm toAten(const Graph& graph, const Node& node);

std::int64_t multiplyAccumulates(const Graph& graph, const Node& node);

/// The exported name; an input's or state's label; or, for a conversion, what it does.
std::string displayName(const Graph& graph, const Node& node);

std::vector<TensorSpec> inputSpecs(const Graph& graph);
TensorSpec specOf(std::string name, const TensorType& type);

}  // namespace lowerdeck
