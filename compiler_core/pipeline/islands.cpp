#include "compiler_core/pipeline/islands.h"

#include <algorithm>

namespace lowerdeck {
namespace {

using Marks = std::vector<bool>;

/// The marked nodes with all that they read, or with all that reads them.
Marks spread(const Graph& graph, Marks marks, bool backwards) {
    for (ValueId step = 0; step < graph.size(); ++step) {
        const ValueId id = backwards ? graph.size() - 1 - step : step;
        for (const ValueId input : graph[id].inputs) {
            if (marks[backwards ? id : input]) marks[backwards ? input : id] = true;
        }
    }
    return marks;
}

/// The NPU's nodes that feed the gap between two of its runs, or that the gap feeds.
ValueIds beside(const Graph& graph, const Marks& onNpu, std::span<const Partition> gap,
                bool before) {
    const Marks bridges = spread(graph, onNpu, before);
    Marks marks(graph.size());
    for (const Partition& run : gap) {
        for (const ValueId id : run.nodes) marks[id] = bridges[id];
    }
    marks = spread(graph, std::move(marks), before);
    ValueIds nodes;
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (marks[id] && onNpu[id]) nodes.push_back(id);
    }
    return nodes;
}

/// A share of the graph's work that takes no time to speak of on the CPU.
double negligibleWork(const Graph& graph) {
    constexpr double maxShare = 1e-4;
    double all = 0;
    for (const Node& node : graph.nodes) all += workOf(graph, node);
    return maxShare * all;
}

bool isTiny(const Graph& graph, const ValueIds& nodes, double maxWork) {
    double work = 0;
    for (const ValueId id : nodes) {
        if (graph[id].has(OpTrait::Contraction)) return false;
        if (!graph[id].is<Reshape>()) work += workOf(graph, graph[id]);
    }
    return work <= maxWork;
}

Demotions demotionsOf(const TypedGraph& typed, const ValueIds& nodes) {
    Demotions demotions;
    for (const ValueId id : nodes) {
        if (const std::optional<ValueId> source = typed.sources[id])
            demotions.emplace_back(*source,
                                   fail("it is too little work for a partition of its own"));
    }
    return demotions;
}

/// A tiny run of a delegate that only stands in for the NPU.
Demotions tinyFallback(const TypedGraph& typed, std::span<const Partition> runs,
                       const Target& target, double maxWork) {
    for (const Partition& run : runs) {
        if (run.backend == target.accelerator() || run.backend->kind() != BackendKind::Delegate ||
            !isTiny(typed.graph, run.nodes, maxWork))
            continue;
        if (Demotions demotions = demotionsOf(typed, run.nodes); !demotions.empty())
            return demotions;
    }
    return {};
}

}  // namespace

Demotions islands(const TypedGraph& typed, std::span<const Partition> runs, const Target& target) {
    if (target.accelerator()->vendorCompiler() == nullptr) return {};
    const Graph& graph = typed.graph;
    std::vector<std::size_t> calls;
    Marks onNpu(graph.size());
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (runs[i].backend != target.accelerator()) continue;
        calls.push_back(i);
        for (const ValueId id : runs[i].nodes) onNpu[id] = true;
    }
    const double negligible = negligibleWork(graph);
    if (calls.size() < 2) return tinyFallback(typed, runs, target, negligible);

    constexpr double workOfAStart = 500;  // about what the CPU does while the NPU starts
    for (const bool first : {true, false}) {
        const std::size_t call = first ? 0 : calls.size() - 2;
        const auto gap = runs.subspan(calls[call] + 1, calls[call + 1] - calls[call] - 1);
        const ValueIds nodes = beside(graph, onNpu, gap, first);
        if (!isTiny(graph, nodes, std::max(workOfAStart, negligible))) continue;
        if (Demotions demotions = demotionsOf(typed, nodes); !demotions.empty()) return demotions;
    }
    return tinyFallback(typed, runs, target, negligible);
}

}  // namespace lowerdeck
