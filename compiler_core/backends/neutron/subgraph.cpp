#include "compiler_core/backends/neutron/subgraph.h"

namespace lowerdeck::neutron {
namespace {

void removeDeadOperators(Subgraph<Dialect>& subgraph) {
    std::vector<bool> needed(subgraph.values.size());
    for (const Operand output : subgraph.outputs) needed[output.index] = true;
    for (std::size_t step = subgraph.steps.size(); step-- > 0;) {
        std::vector<Operator>& operators = subgraph.steps[step].operators;
        for (std::size_t i = operators.size(); i-- > 0;) {
            if (!needed[operators[i].output.index]) continue;
            for (const Operand input : operators[i].inputs) needed[input.index] = true;
        }
        std::erase_if(operators, [&](const Operator& op) { return !needed[op.output.index]; });
    }
}

}  // namespace

void mergeMovements(Subgraph<Dialect>& subgraph) {
    std::vector<const Operator*> producers(subgraph.values.size());
    std::vector<std::optional<Operand>> replacements(subgraph.values.size());
    const auto shapeOf = [&](Operand value) -> const Shape& {
        return subgraph.values[value.index].shape;
    };
    const auto twinBefore = [&](const Operator& op, Code code) {
        const Operator* before = producers[op.inputs[0].index];
        return op.code == code && before != nullptr && before->code == code ? before : nullptr;
    };
    for (auto& step : subgraph.steps) {
        for (Operator& op : step.operators) {
            for (Operand& input : op.inputs) input = replacements[input.index].value_or(input);
            if (const Operator* before = twinBefore(op, Code::TRANSPOSE)) {
                op.inputs = before->inputs;
                op.options.order = permute(before->options.order, op.options.order);
                if (movesNothing(shapeOf(op.inputs[0]), op.options.order)) op.code = Code::RESHAPE;
            }
            if (const Operator* before = twinBefore(op, Code::RESHAPE)) op.inputs = before->inputs;
            producers[op.output.index] = &op;
            // An output always gets a tensor of its own.
            if (op.code == Code::RESHAPE && shapeOf(op.inputs[0]) == shapeOf(op.output) &&
                !isAmong(op.output, subgraph.outputs))
                replacements[op.output.index] = op.inputs[0];
        }
    }
    removeDeadOperators(subgraph);
}

}  // namespace lowerdeck::neutron
