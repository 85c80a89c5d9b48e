#include "compiler_core/diagnose/rounded_node.h"

namespace lowerdeck {

Result<RoundedNode> RoundedNode::create(const Graph& floats, ValueId id, const Graph& planned,
                                        ValueId plannedId, Rounded rounded, bool inHalf) {
    const Node& quantized = planned[plannedId];
    Graph graph;
    ValueIds inputs;
    Node node = floats[id];
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        ValueId& input = node.inputs[i];
        const Node& operand = planned[quantized.inputs[i]];
        if (operand.is<Constant>()) {
            input = graph.append(rounded == Rounded::Activations ? floats[input] : operand);
            continue;
        }
        inputs.push_back(input);
        input = graph.inputs.emplace_back(graph.append({Input{}, {}, floats[input].type}));
        if (operand.is<DynamicQuantize>()) {
            input = graph.append({DynamicQuantize{}, {input}, operand.type});
        } else if (rounded != Rounded::Weights) {
            input = graph.append({Convert{}, {input}, operand.type});
        }
    }
    if (rounded != Rounded::Weights) node.type = quantized.type;
    graph.outputs = {graph.append(std::move(node))};
    std::vector<bool> half(graph.size());
    half.back() = inHalf;
    const SingleThreaded leavesNoThreadsSpinning;
    return RoundedNode{id, std::move(inputs), LD_TRY(Interpreter::create(graph, std::move(half)))};
}

Result<void> RoundedNode::applyTo(Interpreter::Call& call) const {
    if (call.next() > id) return {};  // the plan computes it twice
    LD_TRY(call.runTo(id));
    std::vector<Tensor> values;
    for (const ValueId input : inputs) values.push_back(LD_TRY(call.valueAt(input)));
    LD_TRY(call.runTo(id + 1));
    call.replace(id, LD_TRY(LD_TRY(interpreter.start(values)).finish()).front());
    return {};
}

}  // namespace lowerdeck
