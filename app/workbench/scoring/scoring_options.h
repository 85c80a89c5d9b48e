#pragma once

#include <string>
#include <vector>

#include "compiler_core/metrics/task_choice.h"

namespace lowerdeck {

struct ScoringOptions {
    TaskChoice task = TaskChoice::Auto;
    std::vector<std::int64_t> topK;  // besides 1 and 5
    /// Runs the float model beside the program. With no labels and no scorer it always does.
    bool againstFloat = false;
    /// The user's command. It is code: if a file named it, ask before it runs.
    std::string scorer;
    std::string scorerFolder;  // that it runs in; ours, if empty

    // A project does not keep these.
    std::string againstReport;  // a file with what `--json` printed for another run
    bool byClass = false;       // whether a text report has the confusion matrix

    bool operator==(const ScoringOptions&) const = default;
};

}  // namespace lowerdeck
