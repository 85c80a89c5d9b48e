#pragma once

#include <functional>

#include "app/gui/common/indexed.h"
#include "app/workbench/document/session.h"
#include "views/diagnosis/problems_panel.h"

// The sections that only show the document. Each follows it by itself.
namespace lowerdeck::gui {

/// The times of the current run if that is of the plan, and otherwise the vendor's estimate; with
/// the layers' errors, if those were measured on this build.
views::NodeFigures figuresFor(const Session& session, const views::PlanIndex& planIndex);
/// An empty one if there is no run.
const RunResult& currentResult(const Session& session);
/// All that is wrong with the document, each with its cure. `planIndex` may be null.
std::vector<views::Problem> problemsOf(const Session& session, const views::PlanIndex* planIndex);

QWidget* makeLogSection(Session& session, const PlanCache& index);
QWidget* makeSummarySection(Session& session, const PlanCache& index);
QWidget* makeProfileSection(Session& session, const PlanCache& index);
QWidget* makeEstimatesSection(Session& session, const PlanCache& index);
QWidget* makeSizesSection(Session& session);
/// What a language model or Whisper wrote.
QWidget* makeTextSection(Session& session);
QWidget* makeMemorySection(Session& session, const PlanCache& index);
/// The methods and sizes of a finished program.
QWidget* makeContentsSection(Session& session);
QWidget* makeProblemsSection(Session& session, const PlanCache& index,
                             std::function<void(std::size_t)> showCount);

}  // namespace lowerdeck::gui
