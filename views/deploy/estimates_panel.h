#pragma once

#include <vector>

#include "compiler_core/metrics/run_result.h"
#include "views/common/plan_index.h"
#include "views/widgets/node_bars.h"

class QButtonGroup;
class QLabel;

namespace lowerdeck::views {

/// What a vendor's compiler expects each layer to cost, in cycles, SRAM and flash.
class EstimatesPanel : public NodeBars {
    Q_OBJECT

public:
    EstimatesPanel();

    /// `estimate` covers the whole plan.
    void setEstimate(CostEstimate estimate, const PlanIndex& planIndex);

private:
    explicit EstimatesPanel(QWidget* header);
    void showBars();

    QButtonGroup* measures_;
    QLabel* total_;
    CostEstimate estimate_;
    // For each of its nodes.
    std::vector<Selection> layers_;
    QStringList tips_;

    std::vector<std::string> backends_;  // by layer
};

}  // namespace lowerdeck::views
