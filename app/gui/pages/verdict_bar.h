#pragma once

#include "app/gui/pages/report_pages.h"
#include "views/verdict/verdict_parts.h"

namespace lowerdeck::gui {

/// All but the change from float, which takes a while. It points into the session.
views::VerdictFacts verdictFactsOf(const Session& session);

/// The verdict strip on the session's document. Its parts open `pages`.
QWidget* makeVerdictBar(Session& session, ReportPages& pages, QWidget* parent);

}  // namespace lowerdeck::gui
