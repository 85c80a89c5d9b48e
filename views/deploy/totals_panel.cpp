#include "views/deploy/totals_panel.h"

#include <QButtonGroup>
#include <QLabel>
#include <QLayout>
#include <QSplitter>

#include "views/charts/bar_chart.h"
#include "views/common/wording.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {

TotalsPanel::TotalsPanel() : TotalsPanel(new QWidget) {}

TotalsPanel::TotalsPanel(QWidget* header)
    : NodeBars(tr("Totals"), header),
      bases_(segments(*header, {{"byBlock", tr("Blocks")},
                                {"byModule", tr("Modules")},
                                {"byOperator", tr("Operators")}})),
      first_(plainLabel({}, "caption")) {
    chart().setObjectName("totalBars");
    chart().setAccessibleName(tr("Time by block"));
    table().setObjectName("totals");
    findChild<QSplitter*>()->setSizes({4200, 5800});
    first_->setObjectName("slowest");
    first_->setMinimumWidth(1);
    header->layout()->addWidget(first_);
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
             dotted({part.name, isTimed ? millisecondsText(time) : countText(part.work)})});
    }
    chart().setBars(
        std::move(bars),
        isTimed ? tr("The slowest first") : tr("The most work first. Deploy to measure times."),
        isTimed ? tr("Time (ms)") : tr("Million MACs"));
    first_->setText(
        totals.parts.empty()
            ? QString()
            : (isTimed ? tr("Slowest: %1") : tr("Most work: %1")).arg(totals.parts.front().name));
    table().setTable(tableOf(totals, figures_, basis));
    showBarsFor(transformed<Selection>(totals.parts, &Totals::Part::target));
}

}  // namespace lowerdeck::views
