#pragma once

#include <vector>

#include "compiler_core/metrics/run_result.h"
#include "views/common/compiled.h"
#include "views/widgets/node_bars.h"

class QButtonGroup;
class QLabel;

namespace lowerdeck::views {

/// What a vendor's compiler expects each layer to cost, in cycles, SRAM and flash.
class EstimatesPanel : public NodeBars {
    Q_OBJECT

public:
    EstimatesPanel();

    /// `estimate` is of the whole of `compiled`.
    void setEstimate(CostEstimate estimate, const Compiled& compiled);

private:
    explicit EstimatesPanel(QWidget* header);
    void showBars();

    QButtonGroup* measures_;
    QLabel* total_;
    CostEstimate estimate_;
    // For each of its nodes.
    std::vector<Selection> layers_;
    QStringList tips_;

    std::string_view backend_;
};

}  // namespace lowerdeck::views
