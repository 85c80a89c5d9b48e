#include "views/deploy/totals_panel.h"

#include <QButtonGroup>
#include <QSplitter>

#include "views/charts/bar_chart.h"
#include "views/common/wording.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {

namespace {

/// Alike blocks differ only by noise, so the runners-up are counted.
QString firstText(const Totals& totals) {
    if (totals.parts.empty()) return {};
    const bool isTimed = totals.milliseconds > 0;
    const auto costOf = [&](const Totals::Part& part) {
        return isTimed ? part.milliseconds.value_or(0) : part.work;
    };
    const auto near = std::ranges::count_if(totals.parts, [&](const Totals::Part& part) {
        return costOf(part) >= 0.9 * costOf(totals.parts.front());
    });
    const QString first = (isTimed ? Words::tr("Slowest: %1") : Words::tr("Most work: %1"))
                              .arg(totals.parts.front().name);
    const double work = totals.parts.front().work;
    const auto alike = std::ranges::count(totals.parts, work, &Totals::Part::work);
    if (isTimed && work > 0 && alike > 1)
        return Words::tr("%1, but %2 do equal work, so that may be noise").arg(first).arg(alike);
    if (near > 2) return Words::tr("%1, but %2 others come within 10%").arg(first).arg(near - 1);
    return near == 2 ? Words::tr("%1, but %2 comes within 10%").arg(first, totals.parts[1].name)
                     : first;
}

}  // namespace

TotalsPanel::TotalsPanel() : TotalsPanel(new QWidget) {}

TotalsPanel::TotalsPanel(QWidget* header)
    : NodeBars(tr("Totals"), header),
      bases_(segments(*header, {{"byBlock", tr("Blocks")},
                                {"byModule", tr("Modules")},
                                {"byOperator", tr("Operators")}})) {
    chart().setObjectName("totalBars");
    chart().setAccessibleName(tr("Time by block"));
    table().setObjectName("totals");
    findChild<QSplitter*>()->setSizes({4200, 5800});
    connect(bases_, &QButtonGroup::idClicked, this, &TotalsPanel::showTotals);
    clear();
}

void TotalsPanel::clear() {
    showNothing(tr("No program yet"), tr("Its time and work show here once a recipe builds."));
}

void TotalsPanel::setPlan(const PlanIndex& planIndex, NodeFigures figures) {
    planIndex_ = planIndex;
    figures_ = std::move(figures);
    showTotals();
}

void TotalsPanel::showTotals() {
    const auto basis = static_cast<SumBy>(bases_->checkedId());
    const Totals totals = totalsOf(*planIndex_, figures_, basis);
    const bool isTimed = totals.milliseconds > 0;
    const QString source = provenanceText(isTimed ? figures_.timeSource : Provenance::Estimated);
    std::vector<BarChart::Bar> bars;
    for (const Totals::Part& part : totals.parts) {
        const double time = part.milliseconds.value_or(0);
        bars.push_back(
            {isTimed ? time : part.work / 1e6, source, theme().accent, Qt::SolidPattern,
             dotted({part.name, isTimed ? millisecondsText(time) : countText(part.work)}),
             part.name});
    }
    chart().setBars(
        std::move(bars),
        isTimed ? firstText(totals) : dotted({firstText(totals), tr("Deploy to measure times")}),
        isTimed ? tr("Time (ms)") : tr("Million MACs"));

    table().setTable(tableOf(totals, figures_, basis));
    showBarsFor(transformed<Selection>(totals.parts, &Totals::Part::target));
}

}  // namespace lowerdeck::views
