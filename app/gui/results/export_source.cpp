#include "app/gui/results/export_source.h"

#include "app/gui/common/indexed.h"
#include "app/gui/results/notices.h"
#include "app/gui/results/report_tabs.h"

namespace lowerdeck::gui {

std::optional<views::Export> exportOf(const Document& document) {
    if (!document.plan()) return std::nullopt;
    const BuildPtr& build = document.build();
    const Subject& subject = document.subject();
    views::Export source{
        .file = document.project().model.location,
        .build = build,
        .method = subject.method,
        .model = build ? build->model : subject.model,
        .compiled = build ? indexed(build)
                          : views::Compiled(document.plan(), std::make_shared<const Statistics>()),
        .program = build ? build->program : subject.program,
        .warnings = warningsOf(document),
        .runs = document.project().runs,
        .currentRun = document.currentRun()};
    if (const auto problem = vendorProblemOf(document)) source.warnings.push_back(*problem);
    source.figures = timesFor(document, source.compiled);
    return source;
}

}  // namespace lowerdeck::gui
