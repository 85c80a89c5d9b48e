#include "views/deploy/estimates_panel.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>

#include "compiler_core/backends/api/backend.h"
#include "compiler_core/report/run_tables.h"
#include "views/charts/bar_chart.h"
#include "views/common/wording.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

struct Measure {
    const char* name;
    QString title;
    QString unit;  // of the chart
    double (*of)(const NodeCost& layer);
    QString total;
};

double kibibytes(std::size_t bytes) {
    return static_cast<double>(bytes) / 1024;
}

std::vector<Measure> measuresOf(const CostEstimate& estimate) {
    return {{"cycles", Words::tr("Cycles"), Words::tr("1,000 cycles"),
             [](const NodeCost& layer) { return layer.cycles / 1000; },
             dotted({Words::tr("%1 cycles").arg(countText(estimate.cycles)),
                     localized(report::durationText(estimate))})},
            {"sram", Words::tr("SRAM"), Words::tr("KiB in use"),
             [](const NodeCost& layer) { return kibibytes(layer.sramBytes); },
             Words::tr("%1 at the peak").arg(bytesText(estimate.sramBytes))},
            {"flash", Words::tr("Flash"), Words::tr("KiB of weights"),
             [](const NodeCost& layer) { return kibibytes(layer.flashBytes); },
             Words::tr("%1 of weights and commands").arg(bytesText(estimate.flashBytes))}};
}

std::vector<std::pair<const char*, QString>> measureNames() {
    std::vector<std::pair<const char*, QString>> names;
    for (const Measure& measure : measuresOf({})) names.emplace_back(measure.name, measure.title);
    return names;
}

}  // namespace

EstimatesPanel::EstimatesPanel() : EstimatesPanel(new QWidget) {}

EstimatesPanel::EstimatesPanel(QWidget* header)
    : NodeBars(tr("Estimates"), header),
      measures_(segments(*header, measureNames())),
      total_(plainLabel({}, "caption")) {
    chart().setObjectName("estimateBars");
    chart().setAccessibleName(tr("Estimates by layer"));
    table().setObjectName("estimates");
    total_->setObjectName("estimateTotal");
    total_->setMinimumWidth(1);
    header->layout()->addWidget(total_);
    connect(measures_, &QButtonGroup::idClicked, this, &EstimatesPanel::showBars);
}

void EstimatesPanel::setEstimate(CostEstimate estimate, const PlanIndex& planIndex) {
    estimate_ = std::move(estimate);
    layers_.clear();
    tips_.clear();
    for (const NodeCost& layer : estimate_.nodes) {
        layers_.push_back(planIndex.selectionOf(layer.node));
        tips_ << dotted({text(layer.name), planIndex.title(layer.node)}) + '\n' +
                     tr("%1 cycles · SRAM %2 · flash %3, estimated")
                         .arg(countText(layer.cycles), bytesText(layer.sramBytes),
                              bytesText(layer.flashBytes));
        if (const Backend* backend = planIndex.plan().placements[layer.node].backend)
            backend_ = backend->name();
    }
    table().setTable(report::costTable(estimate_.nodes, estimate_.cycles));
    showBars();
}

void EstimatesPanel::showBars() {
    const Measure measure = measuresOf(estimate_).at(measures_->checkedId());
    const QString group = backendTitle(backend_);
    const QColor hue = backendHue(backend_);
    std::vector<BarChart::Bar> bars;
    bars.reserve(layers_.size());
    for (const NodeCost& layer : estimate_.nodes) {
        bars.push_back({measure.of(layer), group, hue, Qt::SolidPattern, tips_[std::ssize(bars)]});
    }
    total_->setText(measure.total);
    const QString source = tr("Estimated by %1").arg(text(estimate_.source));
    const QString uncounted = localized(report::uncountedText(estimate_));
    chart().setBars(std::move(bars),
                    uncounted.isEmpty() ? tr("%1, in order of execution").arg(source)
                                        : tr("%1, in order; without %2").arg(source, uncounted),
                    measure.unit);
    showBarsFor(layers_);
}

}  // namespace lowerdeck::views
