#pragma once

#include "app/workbench/document/document.h"
#include "views/common/compiled.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

inline views::Compiled indexed(const BuildPtr& build) {
    return {{build, &build->plan}, build->statistics, report::targetOf(build->recipe)};
}

/// Indexes a document's plan when it is first asked for, so that panels share one index whichever
/// of them hears of a new plan first.
class PlanCache {
public:
    explicit PlanCache(const Document& document) : document_(document) {}

    /// Null while there is no plan. It lives until the plan changes.
    [[nodiscard]] const views::Compiled* get() const {
        const std::shared_ptr<const Plan> plan = document_.plan();
        if (!plan) return nullptr;
        if (!compiled_ || &compiled_->plan() != plan.get()) {
            compiled_ = document_.build()
                            ? indexed(document_.build())
                            : views::Compiled(plan, std::make_shared<const Statistics>());
        }
        return &*compiled_;
    }

private:
    const Document& document_;
    mutable std::optional<views::Compiled> compiled_;
};

}  // namespace lowerdeck::gui
