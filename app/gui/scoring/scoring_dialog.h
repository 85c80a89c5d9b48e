#pragma once

#include <QWidget>

#include "app/workbench/scoring/scoring_options.h"
#include "compiler_core/base/files.h"

namespace lowerdeck::gui {

/// Asks how the next runs are scored. A scorer runs in `folder` unless the options name another.
/// False if the user cancels.
bool editScoring(ScoringOptions& options, const Path& folder, bool hasFloatModel, QWidget* parent);

}  // namespace lowerdeck::gui
