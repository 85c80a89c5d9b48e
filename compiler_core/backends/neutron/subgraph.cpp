#include "compiler_core/backends/neutron/subgraph.h"

#include <algorithm>
#include <unordered_map>

namespace lowerdeck::neutron {
namespace {

class Joiner {
public:
    Joiner(const Graph& graph, const Partition& partition) : partition_(partition) {
        for (const ValueId id : partition.inputs) {
            const TensorType& type = graph[id].type;
            subgraph_.inputs.push_back(places_[id] = push({storedShape(type), type.quantization}));
        }
    }

    void append(const Fragment& fragment) {
        Operands placed;
        for (const Value& value : fragment.values) {
            const auto known = value.id ? places_.find(*value.id) : places_.end();
            placed.push_back(known != places_.end() ? known->second : push(value));
        }
        for (Operator op : fragment.operators) {
            for (Operand& input : op.inputs) input = placed[input.index];
            const std::optional<ValueId> id = fragment.values[op.output.index].id;
            Operand& output = placed[op.output.index];
            op.output = output;
            output = add(std::move(op), id && std::ranges::binary_search(partition_.outputs, *id));
            if (id) places_[*id] = output;
        }
    }

    Subgraph finish() && {
        std::vector<bool> needed(subgraph_.values.size());
        for (const ValueId id : partition_.outputs)
            needed[subgraph_.outputs.emplace_back(places_.at(id)).index] = true;
        std::vector<Operator>& operators = subgraph_.operators;
        for (std::size_t i = operators.size(); i-- > 0;) {
            if (!needed[operators[i].output.index]) continue;
            for (const Operand input : operators[i].inputs) needed[input.index] = true;
        }
        std::erase_if(operators, [&](const Operator& op) { return !needed[op.output.index]; });
        return std::move(subgraph_);
    }

private:
    Operand push(Value value) {
        subgraph_.values.push_back(std::move(value));
        return {subgraph_.values.size() - 1};
    }

    [[nodiscard]] const Shape& shapeOf(Operand operand) const {
        return subgraph_.values[operand.index].shape;
    }

    /// The operator before `op`, if it is of the same kind.
    [[nodiscard]] const Operator* twinBefore(const Operator& op, Code code) const {
        const auto producer = producers_.find(op.inputs[0].index);
        if (op.code != code || producer == producers_.end()) return nullptr;
        const Operator& before = subgraph_.operators[producer->second];
        return before.code == code ? &before : nullptr;
    }

    /// Returns where the result is. An output always gets a tensor of its own.
    Operand add(Operator op, bool isOutput) {
        if (const Operator* before = twinBefore(op, Code::TRANSPOSE)) {
            op.inputs = before->inputs;
            op.options.order = permute(before->options.order, op.options.order);
            if (movesNothing(shapeOf(op.inputs[0]), op.options.order)) op.code = Code::RESHAPE;
        }
        if (const Operator* before = twinBefore(op, Code::RESHAPE)) op.inputs = before->inputs;
        if (op.code == Code::RESHAPE && !isOutput && shapeOf(op.inputs[0]) == shapeOf(op.output))
            return op.inputs[0];
        producers_[op.output.index] = subgraph_.operators.size();
        return subgraph_.operators.emplace_back(std::move(op)).output;
    }

    const Partition& partition_;
    Subgraph subgraph_;
    std::unordered_map<ValueId, Operand> places_;
    std::unordered_map<std::size_t, std::size_t> producers_;  // of a value, among the operators
};

}  // namespace

Subgraph joinFragments(const Graph& graph, const Partition& partition,
                       std::span<const Lowered> lowered) {
    Joiner joiner(graph, partition);
    for (const ValueId id : partition.nodes)
        joiner.append(dynamic_cast<const Fragment&>(*lowered[id]));
    return std::move(joiner).finish();
}

}  // namespace lowerdeck::neutron
