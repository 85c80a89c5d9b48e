#pragma once

#include "app/gui/common/analysis_page.h"

namespace lowerdeck::gui {

AnalysisPage* makeLayerErrorsPage(Session& session);
AnalysisPage* makeRankingPage(Session& session);
AnalysisPage* makeBoardCheckPage(Session& session);

}  // namespace lowerdeck::gui
