#include "views/deploy/estimates_panel.h"

#include <QAbstractButton>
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
    backends_.clear();
    for (QAbstractButton* button : measures_->buttons())
        button->setVisible(estimate_.knowsNpuMemory());
    if (!estimate_.knowsNpuMemory()) measures_->button(0)->setChecked(true);
    QStringList modules;
    for (const NodeCost& layer : estimate_.nodes) {
        modules << planIndex.moduleOf(layer.node);
        layers_.push_back(planIndex.selectionOf(layer.node));
        tips_ << dotted({text(layer.name), planIndex.title(layer.node)}) + '\n' +
                     localized(report::estimateLines({.cycles = layer.cycles,
                                                      .sramBytes = layer.sramBytes,
                                                      .flashBytes = layer.flashBytes})
                                   .back());
        const Backend* backend = planIndex.plan().placements[layer.node].backend;
        backends_.emplace_back(backend != nullptr ? backend->name() : "cpu");
    }
    setTable(report::costTable(estimate_.nodes, estimate_.cycles), modules);
    showBars();
}

void EstimatesPanel::showBars() {
    const Measure measure = measuresOf(estimate_).at(measures_->checkedId());
    std::vector<BarChart::Bar> bars;
    bars.reserve(layers_.size());
    for (const NodeCost& layer : estimate_.nodes) {
        const std::string& backend = backends_[bars.size()];
        bars.push_back({measure.of(layer), backendTitle(backend), backendHue(backend),
                        Qt::SolidPattern, tips_[std::ssize(bars)]});
    }
    total_->setText(measure.total);
    const QString source = tr("Estimated by %1").arg(text(estimate_.source));
    chart().setBars(std::move(bars),
                    dotted({tr("%1, in order of execution").arg(source),
                            localized(report::cpuText(estimate_))}),
                    measure.unit);
    showBarsFor(layers_);
}

}  // namespace lowerdeck::views
