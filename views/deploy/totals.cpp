#include "views/deploy/totals.h"

#include "views/common/wording.h"
#include "views/graph/colouring.h"
#include "views/graph/operator_look.h"

namespace lowerdeck::views {
namespace {

QString blockOf(const QString& module) {
    const QStringList steps = module.split('.');
    const auto isNumber = [](const QString& step) {
        return !step.isEmpty() &&
               std::ranges::all_of(step, [](QChar letter) { return letter.isDigit(); });
    };
    const auto end = std::find_if_not(std::ranges::find_if(steps, isNumber), steps.end(), isNumber);
    return steps.first(end - steps.begin()).join('.');
}

QString nameOf(const PlanIndex& planIndex, ValueId id, SumBy basis) {
    const Node& node = planIndex.graph()[id];
    if (basis == SumBy::Operator || planIndex.isConversion(id)) {
        const QString kind = planIndex.title(id).section(" + ", 0, 0);
        return familyOf(planIndex.graph(), node) == Family::Depthwise
                   ? Words::tr("depthwise %1").arg(kind)
                   : kind;
    }
    const QString module =
        basis == SumBy::Block ? blockOf(planIndex.moduleOf(id)) : planIndex.moduleOf(id);
    return module.isEmpty() ? Words::tr("outside the modules") : module;
}

}  // namespace

Totals totalsOf(const PlanIndex& planIndex, const NodeFigures& figures, SumBy basis) {
    const Graph& graph = planIndex.graph();
    Totals totals;
    QHash<QString, std::size_t> places;
    QSet<ValueId> counted;  // weights that layers share count once
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!planIndex.isOperator(id) && !planIndex.isConversion(id)) continue;
        const QString name = nameOf(planIndex, id, basis);
        if (!places.contains(name)) {
            places.insert(name, totals.parts.size());
            totals.parts.push_back({name, {.several = true}});
        }
        Totals::Part& part = totals.parts[places[name]];
        const auto figure = [&](Colouring kind) { return figureOf(kind, planIndex, figures, id); };
        ++part.operators;
        part.target.origins << planIndex.selectionOf(id).origins;
        part.work += *figure(Colouring::Work);
        if (const auto time = figure(Colouring::Time))
            part.milliseconds = part.milliseconds.value_or(0) + *time;
        if (const auto snr = figure(Colouring::Error))
            part.worstSnrDb = std::min(part.worstSnrDb.value_or(*snr), *snr);
        for (const ValueId constant : planIndex.constantsOf(id)) {
            if (!counted.contains(constant))
                part.parameters += static_cast<double>(elementCount(graph[constant].type.shape));
            counted << constant;
        }
    }
    for (Totals::Part& part : totals.parts) {
        part.target.origins.removeDuplicates();
        totals.milliseconds += part.milliseconds.value_or(0);
        totals.work += part.work;
    }
    std::ranges::stable_sort(totals.parts, std::greater(), [](const Totals::Part& part) {
        return std::pair(part.milliseconds, part.work);
    });
    return totals;
}

report::Table tableOf(const Totals& totals, const NodeFigures& figures, SumBy basis) {
    using report::Text;
    using report::tr;
    report::Table table{
        .columns = {{std::array{tr("Block"), tr("Module"), tr("Operator")}.at(
                        static_cast<std::size_t>(basis))},
                    {tr("Nodes")},
                    {tr("Time, %1", figures.timeSource)},
                    {tr("Share"), {}, tr("Of the time, or of the work where nothing was timed")},
                    {tr("MACs"), {}, tr("Multiply-accumulates, estimated")},
                    {tr("Parameters")},
                    {tr("Worst SNR"), {}, tr("SNR against float, %1", figures.errorSource)}},
        .sortsByRow = true};
    for (const Totals::Part& part : totals.parts) {
        table.add({part.name.toStdString(), part.operators,
                   part.milliseconds > 0 ? report::milliseconds(*part.milliseconds) : Text(),
                   totals.milliseconds > 0
                       ? report::share(part.milliseconds.value_or(0), totals.milliseconds)
                       : report::share(part.work, totals.work),
                   report::amount(part.work), report::amount(part.parameters),
                   report::decibels(part.worstSnrDb)});
    }
    return table;
}

}  // namespace lowerdeck::views
