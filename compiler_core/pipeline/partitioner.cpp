#include "compiler_core/pipeline/partitioner.h"

#include <algorithm>
#include <queue>

#include "compiler_core/ir/use_index.h"

namespace lowerdeck {
namespace {

/// Earliest node first, which keeps the model's own order and with it short lifetimes.
using ReadyNodes = std::priority_queue<ValueId, ValueIds, std::greater<>>;

std::vector<Partition> schedule(const Graph& graph, std::span<const Placement> placements,
                                const Target& target) {
    const UseIndex uses(graph);
    std::vector<std::size_t> waitingFor(graph.size());
    std::vector<ReadyNodes> ready(target.backends.size());
    const auto makeReady = [&](ValueId id) {
        const auto backend = std::ranges::find(target.backends, placements[id].backend);
        ready[backend - target.backends.begin()].push(id);
    };
    for (ValueId id = 0; id < graph.size(); ++id) {
        for (const ValueId input : graph[id].inputs) {
            if (!graph[input].isSource()) ++waitingFor[id];
        }
        if (!graph[id].isSource() && waitingFor[id] == 0) makeReady(id);
    }

    // Later back ends go first: all that they finish now lets a preferred one take a longer run.
    std::vector<Partition> partitions;
    for (std::size_t turn = ready.size(); turn-- > 0;) {
        if (ready[turn].empty()) continue;
        Partition& run = partitions.emplace_back(Partition{target.backends[turn]});
        while (!ready[turn].empty()) {
            const ValueId id = ready[turn].top();
            ready[turn].pop();
            run.nodes.push_back(id);
            for (const ValueId user : uses.users(id)) {
                if (--waitingFor[user] == 0) makeReady(user);
            }
        }
        turn = ready.size();
    }
    return partitions;
}

void findBoundaries(const Graph& graph, std::vector<Partition>& partitions) {
    std::vector<Partition*> home(graph.size());
    const auto expose = [&](ValueId id) {
        if (home[id] != nullptr) home[id]->outputs.push_back(id);
    };
    for (Partition& run : partitions) {
        for (const ValueId id : run.nodes) {
            home[id] = &run;
            for (const ValueId input : graph[id].inputs) {
                if (home[input] == &run || graph[input].is<Constant>()) continue;
                run.inputs.push_back(input);
                expose(input);
            }
        }
    }
    for (const ValueId output : graph.outputs) expose(output);
    for (const StateUpdate& update : graph.updates) expose(update.value);
    for (Partition& run : partitions) {
        sortUnique(run.inputs);
        sortUnique(run.outputs);
    }
}

}  // namespace

std::vector<Partition> partition(const Graph& graph, std::span<const Placement> placements,
                                 const Target& target) {
    std::vector<Partition> partitions = schedule(graph, placements, target);
    findBoundaries(graph, partitions);
    return partitions;
}

}  // namespace lowerdeck
