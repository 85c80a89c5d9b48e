#include "app/gui/results/export_source.h"

#include "app/gui/common/indexed.h"
#include "app/gui/results/notices.h"
#include "app/gui/results/report_tabs.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

std::optional<views::Export> exportOf(const Session& session) {
    const Document& document = session.document;
    if (!document.plan()) return std::nullopt;
    const BuildPtr& build = document.build();
    views::Export source{.file = document.project().model.location,
                         .build = build,
                         .method = document.project().method,
                         .model = build ? build->model : document.model(),
                         .planIndex = *PlanCache(document).get(),
                         .program = build ? build->program : document.program()->program,
                         .warnings = warningsOf(session),
                         .runs = document.project().runs,
                         .currentRun = session.runs.current()};
    if (const auto problem = vendorProblemOf(document)) source.warnings.push_back(*problem);
    if (build && build->misfit)
        source.warnings.push_back(
            views::problemOf(Severity::Error, views::Words::tr("Does not fit"), *build->misfit));
    source.figures = timesFor(session.runs, source.planIndex);
    return source;
}

}  // namespace lowerdeck::gui
