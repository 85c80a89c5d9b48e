#include "compiler_core/report/verdict_text.h"

#include "compiler_core/report/recipe_text.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck::report {
namespace {

/// The numbers of layers that the repairs equalized and rounded.
std::pair<std::size_t, std::size_t> tunedLayerCounts(const Build& build) {
    if (!build.repairs.tuned) return {};
    return {build.model->tuning->rescalings.size(), build.model->tuning->layers.size()};
}

Text statusText(const Verdict& verdict) {
    return std::array{tr("right"), tr("some loss"), tr("ruined")}.at(
        static_cast<std::size_t>(verdict.status()));
}

}  // namespace

Text verdictText(const Build& build) {
    if (!build.verdict) return {};
    const Verdict& verdict = *build.verdict;
    if (verdict.whyUnknown) return tr("cannot be judged: %1", *verdict.whyUnknown);
    const Text text = tr("%1: %2 against float, simulated on %3", statusText(verdict),
                         decibels(verdict.scoreDb()), samples(verdict.samples));
    return verdict.inherited ? tr("%1, without the rules for float and the CPU", text) : text;
}

Text repairsText(const Build& build) {
    const Repairs& repairs = build.repairs;
    if (repairs.empty()) return {};
    const auto [equalized, rounded] = tunedLayerCounts(build);
    Text steps = list({});
    if (!repairs.clips.empty())
        steps.parts.push_back(tr("ranges narrowed: %1", repairs.clips.size()));
    if (equalized > 0) steps.parts.push_back(tr("layers equalized: %1", equalized));
    if (rounded > 0) steps.parts.push_back(tr("layers rounded: %1", rounded));
    if (!repairs.raised.empty())
        steps.parts.push_back(tr("nodes raised: %1", repairs.raised.size()));
    return steps;
}

Table partTable(const Verdict& verdict) {
    Table table{.columns = {{tr("Output"), "name"},
                            {tr("Score"), "score_db"},
                            {tr("Pooled"), "snr_db"},
                            {tr("Typical sample"), "typical_db"},
                            {tr("Worst sample"), "worst_db"},
                            {tr("Decisions changed"), "changed_percent"},
                            {tr("Not finite"), "not_finite"}}};
    for (const PartError& part : verdict.parts) {
        table.add({part.name, decibels(part.scoreDb), decibels(part.snrDb),
                   decibels(part.typicalDb), decibels(part.worstDb), percent(part.changedPercent),
                   part.difference.notFinite});
    }
    return table;
}

Table raisedTable(const Build& build) {
    Table table{.columns = {{tr("Node"), "node"},
                            {tr("Precision"), "precision"},
                            {tr("Of the error, simulated"), "error_percent"},
                            {tr("More work, estimated"), "cost_percent"}}};
    std::vector<RaisedNode> nodes = build.repairs.raised;
    std::ranges::stable_sort(nodes, std::greater(), &RaisedNode::errorPercent);
    for (const RaisedNode& node : nodes) {
        table
            .add({node.name,
                  precisionName(node.precision, node.delegate ? targetOf(build.recipe) : nullptr),
                  percent(node.errorPercent, 1), percent(node.costPercent, 1)})
            .origins = {node.name};
    }
    return table;
}

Json verdictJson(const Build& build) {
    if (!build.verdict) return {};
    const Verdict& verdict = *build.verdict;
    return {{"status", toString(verdict.status())},
            {"score_db", verdict.whyUnknown ? Json() : Json(verdict.scoreDb())},
            {"required_db", verdict.requiredDb},
            {"samples", verdict.samples},
            {"provenance", toString(Provenance::Simulated)},
            {"inherited", verdict.inherited},
            {"reason", verdict.whyUnknown ? Json(verdict.whyUnknown->message()) : Json()},
            {"culprits", verdict.culprits},
            {"parts", rowsJson(partTable(verdict))}};
}

Json repairsJson(const Build& build) {
    if (build.repairs.empty()) return {};
    const auto [equalized, rounded] = tunedLayerCounts(build);
    return {{"plain_db", build.repairs.plainDb},
            {"clipped", build.repairs.clips.size()},
            {"equalized", equalized},
            {"rounded", rounded},
            {"raised", rowsJson(raisedTable(build))}};
}

}  // namespace lowerdeck::report
