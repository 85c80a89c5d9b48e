#include "views/common/differences.h"

#include "compiler_core/diagnose/layer_errors.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/metrics/run_source.h"
#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

QString placementOf(const QString& origin, const Compiled& compiled) {
    QStringList placements;
    for (const ValueId id : compiled.nodesHolding(origin)) {
        if (compiled.isOperator(id))
            placements << compiled.placeOf(id) + ' ' + compiled.precisionName(id);
    }
    placements.removeDuplicates();
    return placements.isEmpty() ? Words::tr("folded") : placements.join(", ");
}

std::optional<double> timeOf(const Origin& origin, const Compiled& compiled,
                             const NodeFigures& figures) {
    std::optional<double> total;
    if (figures.milliseconds.empty()) return total;
    for (const ValueId id : compiled.nodesHolding(text(origin.name))) {
        if (figures.milliseconds[id] && compiled.graph()[id].origins.front()->name == origin.name)
            total = total.value_or(0) + *figures.milliseconds[id];
    }
    return total;
}

void add(NodeFigures& figures, const Compiled& compiled, ValueId id, double milliseconds) {
    figures.milliseconds.resize(compiled.graph().size());
    figures.milliseconds[id] = figures.milliseconds[id].value_or(0) + milliseconds;
}

}  // namespace

std::vector<NodeDifference> differencesOf(const Origins& origins, const Compiled& before,
                                          const Compiled& after, const NodeFigures& timesBefore,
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

NodeFigures timesOf(const RunResult& result, const Compiled& compiled) {
    NodeFigures figures{.timeSource = counterProvenance(result)};
    for (const OperatorTime& time : result.profile) {
        if (!time.node) continue;
        // The model may have been exported again since, so each node must still be the same.
        const bool isSame = *time.node < compiled.graph().size() &&
                            std::ranges::equal(compiled.graph()[*time.node].origins, time.origins,
                                               {}, &Origin::name);
        if (!isSame) return {};
        add(figures, compiled, *time.node, time.milliseconds);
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

NodeFigures estimatedTimesOf(const Compiled& compiled) {
    NodeFigures figures{.timeSource = Provenance::Estimated};
    const std::optional<CostEstimate> cost = costOf(compiled.plan());
    if (!cost || cost->clockHz == 0) return figures;
    for (const NodeCost& node : cost->nodes)
        add(figures, compiled, node.node, cost->millisecondsOf(node.cycles));
    return figures;
}

}  // namespace lowerdeck::views
