#include "app/workbench/export/origin_map.h"

#include <nlohmann/json.hpp>

#include "compiler_core/backends/api/backend.h"
#include "compiler_core/base/json_file.h"

namespace lowerdeck {
namespace {

Json nodeJson(const Graph& graph, ValueId id) {
    Json origins = Json::array();
    for (const OriginPtr& origin : graph[id].origins) {
        origins.push_back({{"name", origin->name},
                           {"op", origin->target},
                           {"module", origin->module},
                           {"source", origin->location()}});
    }
    return {{"node", id}, {"name", displayName(graph, graph[id])}, {"origins", std::move(origins)}};
}

Json instructionJson(const Plan& plan, const Instruction& instruction) {
    if (const auto* kernel = std::get_if<KernelCall>(&instruction.call)) {
        return {{"op", kernel->op},
                {"partition", nullptr},
                {"nodes", Json::array({nodeJson(plan.graph, kernel->node)})}};
    }
    const auto& call = std::get<DelegateCall>(instruction.call);
    Json nodes = Json::array();
    for (const ValueId id : plan.partitions[call.partition].nodes) {
        nodes.push_back(nodeJson(plan.graph, id));
    }
    return {{"op", call.backendId}, {"partition", call.partition}, {"nodes", std::move(nodes)}};
}

}  // namespace

std::string originMapJson(const Plan& plan) {
    Json instructions = Json::array();
    for (const Instruction& instruction : plan.method.instructions) {
        instructions.push_back(instructionJson(plan, instruction));
    }
    return jsonText({{"format", "lowerdeck-origins"},
                     {"version", 1},
                     {"instructions", std::move(instructions)}},
                    2) +
           '\n';
}

}  // namespace lowerdeck
