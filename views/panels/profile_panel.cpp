#include "views/panels/profile_panel.h"

#include "views/charts/bar_chart.h"
#include "views/compiled.h"
#include "views/panels/table.h"
#include "views/style/theme.h"
#include "views/wording.h"

namespace lowerdeck::views {
namespace {

BarChart::Bar barOf(const OperatorTime& time) {
    if (time.op == "overhead" || time.op == "unattributed") {
        return {time.milliseconds, Words::tr("Other"), theme().border, Qt::Dense6Pattern};
    }
    return {time.milliseconds, backendTitle(time.backend), backendHue(time.backend),
            isCpu(time.backend) ? Qt::BDiagPattern : Qt::SolidPattern};
}

}  // namespace

ProfilePanel::ProfilePanel() : NodeBars(tr("Operators"), nullptr) {
    table().setObjectName("operators");
    setProfile({}, Provenance::Measured, {});
}

void ProfilePanel::setProfile(const std::vector<Entry>& entries, Provenance provenance,
                              const QString& subject) {
    if (entries.empty()) {
        showNothing(tr("No profile yet"), tr("Press Deploy to time each operator. A click on a bar "
                                             "then selects its node."));
        return;
    }
    double total = 0;
    for (const Entry& entry : entries) total += entry.time.milliseconds;

    const QString source = provenanceText(provenance);
    std::vector<Selection> targets;
    std::vector<BarChart::Bar> bars;
    Table times{.columns = {{tr("Node")},
                            {tr("Operator")},
                            {tr("Runs on")},
                            {tr("Time, %1").arg(source), true},
                            {tr("Share"), true}},
                .wideColumn = 1};
    for (const Entry& entry : entries) {
        targets.push_back(entry.target);
        const OperatorTime& time = entry.time;
        const QString duration = millisecondsText(time.milliseconds);
        const QString share = percentText(total > 0 ? 100 * time.milliseconds / total : 0, 1);
        bars.push_back(barOf(time));
        bars.back().tip = dotted({text(time.name), text(time.op), backendTitle(time.backend)}) +
                          '\n' + dotted({duration, share, source});
        times.rows.push_back({{text(time.name), times.rows.size()},
                              {text(time.op)},
                              {backendTitle(time.backend)},
                              {duration, time.milliseconds},
                              {share, time.milliseconds}});
    }
    const QString order = provenance == Provenance::Measured
                              ? tr("%1: %2 with the tracer on, in order of execution")
                              : tr("%1: %2 in all, in order of execution");
    chart().setBars(std::move(bars), order.arg(subject, millisecondsText(total)),
                    tr("Time (ms), %1").arg(source));
    table().setTable(std::move(times));
    showBarsFor(std::move(targets));
}

}  // namespace lowerdeck::views
