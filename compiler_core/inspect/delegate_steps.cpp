#include "compiler_core/inspect/delegate_steps.h"

#include <algorithm>
#include <unordered_map>

#include "compiler_core/targets/families.h"

namespace lowerdeck {
namespace {

using Steps = std::vector<DelegateStep>;

Steps linked(const std::vector<SourceOperator>& source, const DelegateCall& call) {
    const auto inputs = std::ranges::count(source, "", &SourceOperator::op);
    // A vendor's compiler may have replaced the list with that of its own events.
    const bool knowsNodes = std::ssize(source) - inputs == std::ssize(call.operators) &&
                            (call.operators.empty() || call.operators[0].traceNames.empty());
    Steps steps;
    std::unordered_map<std::string, std::size_t> writers;
    std::size_t position = 0;
    for (const SourceOperator& op : source) {
        DelegateStep step{op.op, {}, op.shape, op.dtype};
        if (!op.op.empty() && knowsNodes) step.node = call.operators[position++].node;
        if (op.isConstant) continue;
        for (const std::string& name : op.inputs) {
            if (writers.contains(name)) step.inputs.push_back(writers.at(name));
        }
        writers[op.output] = steps.size();
        steps.push_back(std::move(step));
    }
    return steps;
}

Steps stepsIn(const DelegateContents& contents, const DelegateCall& call) {
    std::unordered_map<ValueId, ValueId> nodes;
    if (contents.operators.size() == call.operators.size()) {
        for (std::size_t i = 0; i < call.operators.size(); ++i)
            nodes[contents.operators[i].node] = call.operators[i].node;
    }
    const Graph& graph = contents.graph;
    Steps steps;
    std::vector<std::optional<std::size_t>> places(graph.size());
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        if (node.is<ExtraResult>()) places[id] = places[node.inputs[0]];
        if (node.is<Constant, ExtraResult>()) continue;
        DelegateStep step{.shape = node.type.shape,
                          .dtype = std::string(toString(node.type.dtype))};
        if (const auto* generic = node.as<Aten>()) step.op = generic->op;
        if (nodes.contains(id)) step.node = nodes.at(id);
        for (const ValueId input : node.inputs) {
            if (places[input]) step.inputs.push_back(*places[input]);
        }
        places[id] = steps.size();
        steps.push_back(std::move(step));
    }
    return steps;
}

}  // namespace

Result<Steps> stepsOf(const DelegateCall& call) {
    const PayloadReader* reader = findPayloadReader(call.backendId);
    if (const SourceReader* source =
            call.source ? findSourceReader(call.source->extension) : nullptr)
        return linked(LD_TRY(source->read(*call.source)), call);
    if (reader != nullptr) {
        std::map<std::string, Bytes> data;
        for (const auto& [key, bytes] : call.data) data[key] = bytes;
        const DelegateContents contents = LD_TRY(reader->read(call.payload, data));
        if (contents.graph.size() > 0) return stepsIn(contents, call);
    }
    return fail("the payload of {} does not show its operators", call.backendId);
}

}  // namespace lowerdeck
