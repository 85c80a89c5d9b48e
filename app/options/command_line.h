#pragma once

#include "app/options/flags.h"
#include "app/workbench/scoring/scoring_options.h"

namespace lowerdeck {

/// All that decides what Deploy does.
struct DeployChoices {
    ModelSource model;
    std::optional<Recipe> recipe;  // none for a finished program
    std::string method = "forward";
    std::optional<DataSource> data;
    ScoringOptions scoring;
    std::vector<std::string> devices{"local"};
    bool splitData = false;
};

/// A shell command that does the same, in any folder. A recipe that flags cannot say goes into a
/// file in the cache folder, which the command names.
Result<std::string> commandLineFor(const DeployChoices& choices);

}  // namespace lowerdeck
