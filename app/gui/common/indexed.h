#pragma once

#include "app/workbench/document/document.h"
#include "views/common/plan_index.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

inline views::PlanIndex indexed(const BuildPtr& build) {
    return {{build, &build->plan}, build->statistics, report::targetOf(build->recipe)};
}

/// Indexes a document's plan when it is first asked for, so that panels share one index whichever
/// of them hears of a new plan first.
class PlanCache {
public:
    explicit PlanCache(const Document& document) : document_(document) {}

    /// Null while there is no plan. It lives until the plan changes.
    [[nodiscard]] const views::PlanIndex* get() const {
        const std::shared_ptr<const Plan> plan = document_.plan();
        if (!plan) return nullptr;
        if (!planIndex_ || &planIndex_->plan() != plan.get()) {
            planIndex_ = document_.build()
                             ? indexed(document_.build())
                             : views::PlanIndex(plan, std::make_shared<const Statistics>());
        }
        return &*planIndex_;
    }

private:
    const Document& document_;
    mutable std::optional<views::PlanIndex> planIndex_;
};

}  // namespace lowerdeck::gui
