#include "app/gui/pages/export_source.h"

#include "app/gui/common/indexed.h"
#include "app/gui/pages/sections.h"
#include "app/gui/pages/verdict_bar.h"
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

                         .runs = document.project().runs,
                         .currentRun = session.runs.current()};
    source.problems = problemsOf(session, &source.planIndex);
    source.figures = figuresFor(session, source.planIndex);
    source.facts = verdictFactsOf(session);
    source.hasRunOfPlan = std::exchange(source.facts.run, nullptr) != nullptr;
    return source;
}

}  // namespace lowerdeck::gui
