#pragma once

#include <optional>

#include "views/deploy/totals.h"
#include "views/widgets/node_bars.h"

class QButtonGroup;

namespace lowerdeck::views {

/// Time, work, parameters and error, summed by block, module or operator.
class TotalsPanel : public NodeBars {
    Q_OBJECT

public:
    TotalsPanel();

    void clear();
    void setPlan(const PlanIndex& planIndex, NodeFigures figures);

private:
    explicit TotalsPanel(QWidget* header);
    void showTotals();

    QButtonGroup* bases_;
    std::optional<PlanIndex> planIndex_;
    NodeFigures figures_;
};

}  // namespace lowerdeck::views
