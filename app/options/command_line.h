#pragma once

#include "app/options/flags.h"
#include "app/workbench/scoring/scoring_options.h"

namespace lowerdeck {

/// A shell command that builds the same program, and with `data` evaluates it on `device`. What
/// flags cannot say goes into a recipe file in the cache folder, which the command names. Test data
/// that is read in another way than the calibration data is left out, since one set of flags
/// serves both.
Result<std::string> commandLineFor(const ModelSource& model, const Recipe& recipe,
                                   const std::optional<DataSource>& data, const std::string& device,
                                   const ScoringOptions& scoring = {});

}  // namespace lowerdeck
