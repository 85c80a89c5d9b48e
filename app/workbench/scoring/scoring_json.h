#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/workbench/scoring/scoring_options.h"
#include "compiler_core/base/files.h"

namespace lowerdeck {

/// As a project file in `folder` keeps them.
nlohmann::ordered_json toJson(const ScoringOptions& options, const Path& folder);
Result<ScoringOptions> scoringFromJson(const nlohmann::ordered_json& json, const Path& folder);

}  // namespace lowerdeck
