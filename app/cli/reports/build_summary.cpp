#include "app/cli/reports/build_summary.h"

#include <algorithm>

#include "compiler_core/targets/targets.h"

namespace lowerdeck::cli {
namespace {

NodeSummary placed(const Plan& plan, ValueId id) {
    const Placement& placement = plan.placements[id];
    NodeSummary summary{.backend = placement.backend,
                        .partition = placement.partition,
                        .type = plan.graph[id].type,
                        .chosen = placement.precision};
    for (const Refusal& refusal : placement.refusals) {
        summary.reason = (summary.reason ? *summary.reason + "; " : "") + refusal.reason.message();
    }
    if (placement.floatReason) summary.floatReason = placement.floatReason->message();
    return summary;
}

}  // namespace

std::string NodeSummary::precision() const {
    if (type.quantization && chosen.activations == type.dtype) return toString(chosen);
    return type.dtype == DType::Float32 ? toString(schemes::fp32)
                                        : std::string(toString(type.dtype));
}

BuildSummary summarize(const Plan& plan, const Model& model) {
    const auto runs = [&](ValueId id) { return plan.placements[id].backend != nullptr; };
    BuildSummary summary;
    for (const Outcome& outcome : outcomes(plan, model.origins)) {
        const auto holder = std::ranges::find_if(outcome.nodes, runs);
        if (holder == outcome.nodes.end()) {
            summary.removed.push_back(outcome.origin);
            continue;
        }
        NodeSummary& node = summary.nodes.emplace_back(placed(plan, *holder));
        node.name = outcome.origin->name;
        node.op = outcome.origin->kind;
        node.origin = outcome.origin;
        const OriginPtr& host = plan.graph[*holder].origins.front();
        if (host != outcome.origin) node.fusedInto = host->name;
    }
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        const Node& inserted = plan.graph[id];
        if (!inserted.origins.empty() || !runs(id) || inserted.is<ExtraResult>()) continue;
        NodeSummary& node = summary.conversions.emplace_back(placed(plan, id));
        node.name = displayName(plan.graph, inserted);
        node.op = nameOf(inserted.op);
    }
    return summary;
}

}  // namespace lowerdeck::cli
