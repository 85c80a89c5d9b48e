#include "views/diagnosis/diagnosis_panels.h"

#include <QLocale>
#include <QSplitter>

#include "views/charts/bar_chart.h"
#include "views/common/wording.h"
#include "views/style/theme.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

Table::Cell snrCell(const std::optional<Gap>& gap, const QString& meaning) {
    if (!gap) return {{}, highestSnrDb + 1};
    return {decibelText(gap->snrDb()), gap->snrDb(),
            meaning + '\n' +
                Words::tr("Cosine %1 · largest error %2")
                    .arg(QLocale().toString(gap->difference.cosine(), 'f', 5),
                         numberText(gap->difference.maxAbsoluteError))};
}

Table::Cell ownCell(const LayerError& row) {
    if (!row.own) return {{}, -1};
    const std::optional<double> steps = row.own->steps();
    const double size = steps.value_or(row.own->difference.maxAbsoluteError);
    const QString inSteps =
        size == 1 ? Words::tr("1 step") : Words::tr("%1 steps").arg(numberText(size));
    return {steps ? inSteps : numberText(size), size,
            Words::tr("The device's largest error, against this layer simulated on the device's "
                      "own inputs"),
            row.miscomputed ? iconOf(Severity::Error) : QIcon()};
}

Table::Cell percentCell(std::optional<double> percent, int decimals) {
    return {percent ? percentText(*percent, decimals) : QString(), percent.value_or(-1)};
}

Table::Cell nameCell(const Layer& layer, std::size_t place) {
    return {text(layer.name), place,
            dotted({text(layer.name), text(layer.op), text(layer.module)})};
}

BarChart::Bar barOf(const LayerError& row) {
    constexpr double tallestDb = 60;  // beyond that, a layer is as good as exact
    const std::optional<Gap>& gap = row.device ? row.device : row.simulated;
    BarChart::Bar bar{gap ? std::clamp(gap->snrDb(), 0.0, tallestDb) : 0,
                      row.device ? Words::tr("Device") : Words::tr("Simulated"),
                      row.device ? theme().accent : theme().edge};
    if (row.miscomputed)
        bar = {bar.value, Words::tr("Miscomputed"), theme().danger, Qt::BDiagPattern};
    bar.tip = dotted({text(row.layer.name), gap ? decibelText(gap->snrDb()) : QString()});
    return bar;
}

QString divergenceText(const Divergence& divergence) {
    const QString name = text(divergence.layer.name);
    return divergence.miscomputed ? Words::tr("%1, miscomputed").arg(name)
                                  : dotted({name, decibelText(divergence.gap.snrDb())});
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
    showNothing(tr("No layer errors yet"),
                tr("Measure holds each layer's values in float against the simulation's and the "
                   "device's."));
}

void LayerErrorsPanel::setErrors(const LayerErrors& errors, const Compiled& compiled) {
    const bool onDevice = !errors.device.empty();
    Table rows{.columns = {{tr("Layer")}, {tr("Alone"), true}, {tr("Simulated"), true}}};
    if (onDevice) {
        rows.columns.insert(
            rows.columns.end(),
            {{tr("Device"), true}, {tr("Vs. sim."), true}, {tr("Own error"), true}});
    }
    rows.columns.push_back({tr("Clipped"), true});
    std::vector<BarChart::Bar> bars;
    std::vector<Selection> targets;
    for (const LayerError& row : errors.layers) {
        std::vector<Table::Cell> cells{
            nameCell(row.layer, bars.size()),
            snrCell(row.alone, tr("Against float, had its inputs been exact; simulated")),
            snrCell(row.simulated, tr("Against float, with all the error that came before"))};
        if (onDevice) {
            cells.insert(cells.end(), {snrCell(row.device, tr("The device's values against float")),
                                       snrCell(row.deviceToSimulated,
                                               tr("The device's against the simulation's")),
                                       ownCell(row)});
        }
        cells.push_back(percentCell(row.clippedPercent, 2));
        rows.rows.push_back(std::move(cells));
        bars.push_back(barOf(row));
        targets.push_back(compiled.selectionOf(row.layer.node));
    }
    chart().setBars(std::move(bars), tr("Against float, in the graph's order"), tr("SNR (dB)"));
    table().setTable(std::move(rows));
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

void RankingPanel::setRanking(const Ranking& ranking, const Compiled& compiled) {
    Table rows{.columns = {{tr("Layer")},
                           {tr("Module")},
                           {tr("Output SNR"), true},
                           {tr("Of noise"), true},
                           {tr("Classes changed"), true},
                           {tr("Samples"), true}},
               .wideColumn = 1};
    std::vector<BarChart::Bar> bars;
    std::vector<Selection> targets;
    for (const RankedLayer& ranked : ranking.layers) {
        const auto& [layer, cost] = ranked;
        const double share = ranking.percentOfNoise(ranked);
        rows.rows.push_back({nameCell(layer, bars.size()),
                             {text(layer.module)},
                             {decibelText(cost.snrDb()), cost.snrDb()},
                             percentCell(share, 1),
                             percentCell(cost.classes.percent(), 1),
                             {QString::number(cost.samples), cost.samples}});
        bars.push_back({share, tr("Simulated"), theme().accent, Qt::SolidPattern,
                        dotted({text(layer.name), decibelText(cost.snrDb())})});
        targets.push_back(compiled.selectionOf(layer.node));
    }
    chart().setBars(std::move(bars), tr("Each layer quantized alone, the costliest first"),
                    tr("% of noise"));
    table().setTable(std::move(rows));
    showBarsFor(std::move(targets));
}

ChecksPanel::ChecksPanel() : table_(new TableView(tr("Checks"))) {
    table_->setObjectName("checks");
    addWidget(new EmptyState(Icon::Check, tr("Nothing compared yet"),
                             tr("Compare runs the program against a reference. A miss names the "
                                "sample and the first layer that diverges.")));
    addWidget(table_);
    connect(table_, &TableView::chosen, this, [this](std::size_t row) {
        if (!targets_[row].empty()) Q_EMIT picked(targets_[row]);
    });
}

void ChecksPanel::clear() {
    table_->setTable({});
    setCurrentIndex(0);
}

void ChecksPanel::setChecks(std::vector<Check> checks, const Compiled& compiled) {
    std::ranges::stable_sort(checks, {}, &Check::passed);
    Table rows{.columns = {{tr("Result")},
                           {tr("Check")},
                           {tr("Worst on")},
                           {tr("Output")},
                           {tr("First layer that diverges")}},
               .wideColumn = 1};
    targets_.clear();
    for (const Check& check : checks) {
        Selection& target = targets_.emplace_back();
        if (!check.finding.origin.empty()) target.origins << text(check.finding.origin);
        Table::Cell layer;
        if (check.divergence) {
            target = compiled.selectionOf(check.divergence->layer.node);
            layer = {divergenceText(*check.divergence), {}, sentence(describe(*check.divergence))};
        }
        rows.rows.push_back(
            {{check.passed ? tr("Met") : tr("Missed"),
              {},
              {},
              check.passed ? icon(Icon::Check, theme().accent) : iconOf(Severity::Error)},
             {sentence(check.finding)},
             {check.place ? text(check.place->sampleName) : QString()},
             {check.place ? "out" + QString::number(check.place->output) : QString()},
             layer});
    }
    table_->setTable(std::move(rows));
    setCurrentWidget(table_);
}

}  // namespace lowerdeck::views
