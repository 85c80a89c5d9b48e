#pragma once

#include "app/gui/common/analysis_page.h"

namespace lowerdeck::gui {

/// Layer Errors, Sensitivity and Compare.
std::vector<AnalysisPage*> makeDiagnosisPages(Session& session);

}  // namespace lowerdeck::gui
