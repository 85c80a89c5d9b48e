#include <algorithm>

#include "compiler_core/backends/ethos_u/tosa_file.h"
#include "compiler_core/backends/ethos_u/vela.h"
#include "compiler_core/backends/ethos_u/verifier.h"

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

Result<Bytes> tosaOf(const Graph& graph, const Partition& part, const VendorJob& job) {
    return LD_TRY(lowerToTosa(*job.plan.partitions[job.call.partition].backend, graph, part,
                              job.recipe))
        .bytes;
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

/// Of the nearest node that was exported, if any was.
std::string nameNear(const Graph& graph, std::span<const ValueId> nodes, std::size_t place) {
    std::string name;
    for (std::size_t at = 0; at < nodes.size() && (at <= place || name.empty()); ++at) {
        if (!graph[nodes[at]].origins.empty()) name = graph[nodes[at]].origins.front()->name;
    }
    return name;
}

using Complaint = std::optional<std::string>;

enum class Failing : std::uint8_t { Refuses, Miscompiles };

/// Halves the partition for as long as a half has a complaint.
Error blameByHalves(const VendorJob& job, Failing how, std::string complaint,
                    const std::function<Result<Complaint>(const Partition&)>& complaintOf) {
    const Graph& graph = job.plan.graph;
    std::span<const ValueId> suspects = job.plan.partitions[job.call.partition].nodes;
    while (suspects.size() > 1) {
        const std::size_t size = suspects.size();
        for (const auto& half : {suspects.first(size / 2), suspects.subspan(size / 2)}) {
            const Complaint said = LD_TRY(complaintOf(alone(graph, half)));
            if (!said) continue;
            complaint = *said;
            suspects = half;
            break;
        }
        if (suspects.size() < size) continue;
        const std::string first = describe(graph, suspects.front());
        const std::string last = describe(graph, suspects.back());
        return (how == Failing::Refuses
                    ? fail("it refuses the nodes from {} to {} together, though not in halves: {}",
                           first, last, complaint)
                    : fail("it miscompiles the nodes from {} to {} together, though not in halves: "
                           "{}",
                           first, last, complaint))
            .at(nameNear(graph, suspects, size / 2));
    }
    const std::string node = describe(graph, suspects[0]);
    return (how == Failing::Refuses
                ? fail("it refuses {}, which can be kept on the CPU: {}", node, complaint)
                : fail("it miscompiles {}, which can be kept on the CPU: {}", node, complaint))
        .at(nameNear(graph, suspects, 0));
}

}  // namespace

Error blameRefusal(const VendorJob& job, const VelaProcess& vela, std::string refusal,
                   const Progress& progress) {
    const auto refusalOf = [&](const Graph& graph, const Partition& part) -> Result<Complaint> {
        LD_TRY(progress.report("Finding the node that Vela refuses"));
        return LD_TRY(vela.compile(LD_TRY(tosaOf(graph, part, job)))).refusal;
    };
    const Graph plain = oneRelu();
    if (const Complaint anyway = LD_TRY(refusalOf(plain, alone(plain, plain.outputs))))
        return fail("with these options it compiles nothing at all: {}", *anyway);
    return blameByHalves(job, Failing::Refuses, std::move(refusal),
                         std::bind_front(refusalOf, std::cref(job.plan.graph)));
}

Error blameDifference(const VendorJob& job, const VelaProcess& vela, std::string difference,
                      const Progress& progress) {
    const auto differenceOf = [&](const Partition& part) -> Result<Complaint> {
        LD_TRY(progress.report("Finding the node that Vela miscompiles"));
        const Bytes tosa = LD_TRY(tosaOf(job.plan.graph, part, job));
        Verifier verifier(job.plan.graph, part, tosa, vela.tools, vela.stop);
        const VelaProcess::Outcome outcome = LD_TRY(vela.compile(tosa));
        return outcome.refusal ? Complaint() : verifier.differenceOf(outcome.files);
    };
    Error blame = blameByHalves(job, Failing::Miscompiles, std::move(difference), differenceOf);
    if (blame.kind == ErrorKind::Failure && !blame.origin.empty())
        blame.kind = ErrorKind::Miscompiled;
    return blame;
}

}  // namespace lowerdeck::ethos_u
