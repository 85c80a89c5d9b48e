#include "views/common/differences.h"

#include "compiler_core/diagnose/layer_errors.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/metrics/run_source.h"
#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

QString placementOf(const QString& origin, const PlanIndex& planIndex) {
    QStringList placements;
    for (const ValueId id : planIndex.nodesHolding(origin)) {
        if (planIndex.isOperator(id))
            placements << planIndex.placeOf(id) + ' ' + planIndex.precisionName(id);
    }
    placements.removeDuplicates();
    return placements.isEmpty() ? Words::tr("folded") : placements.join(", ");
}

std::optional<double> timeOf(const Origin& origin, const PlanIndex& planIndex,
                             const NodeFigures& figures) {
    std::optional<double> total;
    if (figures.milliseconds.empty()) return total;
    for (const ValueId id : planIndex.nodesHolding(text(origin.name))) {
        if (figures.milliseconds[id] && planIndex.graph()[id].origins.front()->name == origin.name)
            total = total.value_or(0) + *figures.milliseconds[id];
    }
    return total;
}

void add(NodeFigures& figures, const PlanIndex& planIndex, ValueId id, double milliseconds) {
    figures.milliseconds.resize(planIndex.graph().size());
    figures.milliseconds[id] = figures.milliseconds[id].value_or(0) + milliseconds;
}

}  // namespace

std::vector<NodeDifference> differencesOf(const Origins& origins, const PlanIndex& before,
                                          const PlanIndex& after, const NodeFigures& timesBefore,
                                          const NodeFigures& timesAfter) {
    std::vector<NodeDifference> differences;
    for (const OriginPtr& origin : origins) {
        const QString name = text(origin->name);
        differences.push_back({name, placementOf(name, before), placementOf(name, after),
                               timeOf(*origin, before, timesBefore),
                               timeOf(*origin, after, timesAfter)});
    }
    return differences;
}

NodeFigures timesOf(const RunResult& result, const PlanIndex& planIndex) {
    NodeFigures figures{.timeSource = counterProvenance(result)};
    for (const OperatorTime& time : result.profile) {
        if (!time.node) continue;
        // The model may have been exported again since, so each node must still be the same.
        const bool isSame = *time.node < planIndex.graph().size() &&
                            std::ranges::equal(planIndex.graph()[*time.node].origins, time.origins,
                                               {}, &Origin::name);
        if (!isSame) return {};
        add(figures, planIndex, *time.node, time.milliseconds);
    }
    return figures;
}

NodeFigures errorsOf(const LayerErrors& errors, const Plan& plan) {
    NodeFigures figures{.errorSource = errors.provenance};
    figures.snrDb.resize(plan.graph.size());
    for (const LayerError& row : errors.layers) {
        if (const std::optional<Gap>& gap = errors.device.empty() ? row.simulated : row.device)
            figures.snrDb[row.layer.node] = gap->snrDb();
    }
    return figures;
}

NodeFigures estimatedTimesOf(const PlanIndex& planIndex) {
    NodeFigures figures{.timeSource = Provenance::Estimated};
    const std::optional<CostEstimate> cost = costOf(planIndex.plan());
    if (!cost || cost->clockHz == 0) return figures;
    for (const NodeCost& node : cost->nodes)
        add(figures, planIndex, node.node, cost->millisecondsOf(node.cycles));
    return figures;
}

}  // namespace lowerdeck::views
