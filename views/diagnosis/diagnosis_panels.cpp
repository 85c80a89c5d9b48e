#include "views/diagnosis/diagnosis_panels.h"

#include <QSplitter>

#include "compiler_core/report/diagnosis_tables.h"
#include "views/charts/bar_chart.h"
#include "views/common/wording.h"
#include "views/style/theme.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

BarChart::Bar barOf(const LayerError& row) {
    constexpr double tallestDb = 60;  // beyond that, a layer is as good as exact
    const std::optional<Gap>& gap = row.device ? row.device : row.simulated;
    BarChart::Bar bar{gap ? std::clamp(gap->snrDb(), -tallestDb, tallestDb) : 0,
                      row.device ? Words::tr("Device") : Words::tr("Simulated"),
                      row.device ? theme().accent : theme().edge};
    if (row.miscomputed)
        bar = {bar.value, Words::tr("Miscomputed"), theme().danger, Qt::BDiagPattern};
    bar.tip = dotted({text(row.layer.name), gap ? decibelText(gap->snrDb()) : QString()});
    return bar;
}

}  // namespace

LayerErrorsPanel::LayerErrorsPanel() : NodeBars(tr("Layer errors"), nullptr) {
    chart().setObjectName("layerErrorBars");
    chart().setAccessibleName(tr("SNR by layer"));
    table().setObjectName("layerErrors");
    findChild<QSplitter*>()->setSizes({3800, 6200});
    clear();
}

void LayerErrorsPanel::clear() {
    showNothing(tr("No layer errors yet"), tr("Measure compares each layer's output with the float "
                                              "model's, to show where the error comes in."));
}

void LayerErrorsPanel::setErrors(const LayerErrors& errors, const PlanIndex& planIndex) {
    std::vector<BarChart::Bar> bars;
    std::vector<Selection> targets;
    for (const LayerError& row : errors.layers) {
        bars.push_back(barOf(row));
        targets.push_back(planIndex.selectionOf(row.layer.node));
    }
    chart().setBars(std::move(bars), tr("Against float, in the graph's order"), tr("SNR (dB)"));
    table().setTable(report::layerTable(errors));
    showBarsFor(std::move(targets));
}

RankingPanel::RankingPanel() : NodeBars(tr("Sensitivity"), nullptr) {
    chart().setObjectName("rankingBars");
    chart().setAccessibleName(tr("Share of the noise by layer"));
    table().setObjectName("ranking");
    findChild<QSplitter*>()->setSizes({3200, 6800});
    clear();
}

void RankingPanel::clear() {
    showNothing(tr("No ranking yet"), tr("Rank quantizes each layer alone, and lists first those "
                                         "that move the outputs most."));
}

void RankingPanel::setRanking(const Ranking& ranking, const PlanIndex& planIndex) {
    std::vector<BarChart::Bar> bars;
    std::vector<Selection> targets;
    for (const RankedLayer& ranked : ranking.layers) {
        const auto& [layer, cost] = ranked;
        bars.push_back({ranking.percentOfNoise(ranked), tr("Simulated"), theme().accent,
                        Qt::SolidPattern, dotted({text(layer.name), decibelText(cost.scoreDb())})});
        targets.push_back(planIndex.selectionOf(layer.node));
    }
    chart().setBars(std::move(bars), tr("Each layer quantized alone, the costliest first"),
                    tr("% of noise"));
    table().setTable(report::rankingTable(ranking));
    showBarsFor(std::move(targets));
}

ChecksPanel::ChecksPanel() : table_(new TableView(tr("Checks"))) {
    table_->setObjectName("checks");
    addWidget(new EmptyState(
        Icon::Check, tr("Nothing checked yet"),
        tr("This runs the program on the device and compares its outputs with a reference. If "
           "they differ, it names the sample and the first layer at fault.")));
    addWidget(table_);
    connect(table_, &TableView::chosen, this, [this](std::size_t row) {
        if (!targets_[row].empty()) Q_EMIT picked(targets_[row]);
    });
}

void ChecksPanel::clear() {
    table_->setTable({});
    setCurrentIndex(0);
}

void ChecksPanel::setChecks(std::vector<Check> checks, const PlanIndex& planIndex) {
    std::ranges::stable_sort(checks, {}, &Check::passed);
    report::Table rows = report::checkTable(checks);
    targets_.clear();
    for (const Check& check : checks) {
        targets_.push_back(check.divergence ? planIndex.selectionOf(check.divergence->layer.node)
                                            : selectionOf(rows.rows[targets_.size()].origins));
    }
    table_->setTable(std::move(rows));
    setCurrentWidget(table_);
}

}  // namespace lowerdeck::views
