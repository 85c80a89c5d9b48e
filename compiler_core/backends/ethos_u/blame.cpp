#include <algorithm>

#include "compiler_core/backends/ethos_u/tosa_file.h"
#include "compiler_core/backends/ethos_u/vela.h"

namespace lowerdeck::ethos_u {
namespace {

/// Some nodes as a partition of their own.
Partition alone(const Graph& graph, std::span<const ValueId> nodes) {
    Partition part{.nodes = {nodes.begin(), nodes.end()}};
    std::vector<std::uint32_t> usesOutside = graph.useCounts();
    for (const ValueId id : nodes) {
        for (const ValueId input : graph[id].inputs) {
            --usesOutside[input];
            if (!graph[input].is<Constant>() && !isAmong(input, nodes) &&
                !isAmong(input, part.inputs)) {
                part.inputs.push_back(input);
            }
        }
    }
    std::ranges::copy_if(nodes, std::back_inserter(part.outputs),
                         [&](ValueId id) { return usesOutside[id] > 0; });
    return part;
}

Result<Bytes> tosaOf(const Graph& graph, std::span<const ValueId> nodes, const VendorJob& job) {
    const Backend& backend = *job.plan.partitions[job.call.partition].backend;
    ConstantCache constants;
    std::vector<Lowered> lowered(graph.size());
    for (const ValueId id : nodes)
        lowered[id] = LD_TRY(backend.lower({graph, id, constants, job.recipe}));
    return writeTosa({graph, alone(graph, nodes), job.recipe, lowered}).bytes;
}

/// A graph that every Ethos-U runs.
Graph oneRelu() {
    const TensorType type{DType::Int8, {16}, DimOrder::Contiguous, Quantization{{1}}};
    Graph graph;
    graph.inputs = {graph.add(Input{"x"}, {}, type)};
    graph.outputs = {graph.add(Clamp{{.low = 0}}, graph.inputs, type)};
    return graph;
}

std::string describe(const Graph& graph, ValueId id) {
    const Node& node = graph[id];
    if (!node.origins.empty()) return toString(*node.origins.front());
    if (node.inputs.empty()) return fmt::format("'{}'", displayName(graph, node));
    return fmt::format("the {} after {}", nameOf(node.op), describe(graph, node.inputs[0]));
}

}  // namespace

Error blame(const VendorJob& job, const VelaProcess& vela, std::string refusal,
            const Progress& progress) {
    const auto refusalOf =
        [&](const Graph& graph,
            std::span<const ValueId> nodes) -> Result<std::optional<std::string>> {
        LD_TRY(progress.report("Finding the node that Vela refuses"));
        return LD_TRY(vela.compile(LD_TRY(tosaOf(graph, nodes, job)))).refusal;
    };
    const Graph plain = oneRelu();
    if (const std::optional<std::string> anyway = LD_TRY(refusalOf(plain, plain.outputs)))
        return fail("with these options it compiles nothing at all: {}", *anyway);

    const Graph& graph = job.plan.graph;
    std::span<const ValueId> suspects = job.plan.partitions[job.call.partition].nodes;
    while (suspects.size() > 1) {
        const std::size_t size = suspects.size();
        for (const auto& half : {suspects.first(size / 2), suspects.subspan(size / 2)}) {
            const std::optional<std::string> said = LD_TRY(refusalOf(graph, half));
            if (!said) continue;
            refusal = *said;
            suspects = half;
            break;
        }
        if (suspects.size() < size) continue;
        const Origins& middle = graph[suspects[size / 2]].origins;
        return fail("it refuses the nodes from {} to {} together, though not in halves: {}",
                    describe(graph, suspects.front()), describe(graph, suspects.back()), refusal)
            .at(middle.empty() ? "" : middle.front()->name);
    }
    const Origins& origins = graph[suspects[0]].origins;
    return fail("it refuses {}, which can be kept on the CPU: {}", describe(graph, suspects[0]),
                refusal)
        .at(origins.empty() ? "" : origins.front()->name);
}

}  // namespace lowerdeck::ethos_u
