#include "views/deploy/sizes_panel.h"

#include <QLabel>

#include "compiler_core/report/text_model_tables.h"
#include "views/charts/bar_chart.h"
#include "views/common/wording.h"
#include "views/widgets/table.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {

SizesPanel::SizesPanel() : SizesPanel(plainLabel({}, "caption")) {}

SizesPanel::SizesPanel(QLabel* rates) : NodeBars(tr("Latency by size"), rates), rates_(rates) {
    chart().setObjectName("sizeBars");
    chart().setAccessibleName(tr("Latency by size"));
    table().setObjectName("sizeTimes");
    rates_->setObjectName("rates");
}

void SizesPanel::setResult(const RunResult& result) {
    std::vector<BarChart::Bar> bars;
    bars.reserve(result.bySize.size());
    for (const SizeLatency& size : result.bySize) {
        bars.push_back({size.medianMs, text(result.device), backendHue("xnnpack"), Qt::SolidPattern,
                        text(size.shapes), countText(static_cast<double>(size.elements))});
    }
    rates_->setText(localized(report::ratesText(result)));
    table().setTable(report::sizeTable(result));
    chart().setBars(std::move(bars), tr("Elements of the first input that varies"), tr("ms"));
    showBarsFor(std::vector<Selection>(result.bySize.size()));
}

}  // namespace lowerdeck::views
