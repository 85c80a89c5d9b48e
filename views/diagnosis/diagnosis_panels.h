#pragma once

#include "compiler_core/diagnose/check.h"
#include "compiler_core/diagnose/layer_errors.h"
#include "compiler_core/diagnose/ranking.h"
#include "views/common/plan_index.h"
#include "views/widgets/node_bars.h"

// In each of these, `planIndex` is of the plan that was diagnosed.

namespace lowerdeck::views {

/// Each layer's SNR against float, in the simulation and on the device.
class LayerErrorsPanel : public NodeBars {
    Q_OBJECT

public:
    LayerErrorsPanel();

    void clear();
    void setErrors(const LayerErrors& errors, const PlanIndex& planIndex);
};

/// The layers, by what quantizing each alone costs.
class RankingPanel : public NodeBars {
    Q_OBJECT

public:
    RankingPanel();

    void clear();
    void setRanking(const Ranking& ranking, const PlanIndex& planIndex);
};

/// A comparison's checks, the misses first.
class ChecksPanel : public QStackedWidget {
    Q_OBJECT

public:
    ChecksPanel();

    void clear();
    void setChecks(std::vector<Check> checks, const PlanIndex& planIndex);

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);

private:
    TableView* table_;
    std::vector<Selection> targets_;
};

}  // namespace lowerdeck::views
