#pragma once

#include <optional>

#include "compiler_core/metrics/run_result.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

/// One deployment, with all that is needed to repeat it.
struct RunRecord {
    std::optional<Recipe> recipe;  // none for a finished program
    std::string method = "forward";
    std::optional<DataSource> data;
    RunResult result;
    std::string note;  // the user's
    Hash model = 0;    // its fingerprint, since a new export may keep every name; 0 if unknown

    bool operator==(const RunRecord&) const = default;
};

}  // namespace lowerdeck
