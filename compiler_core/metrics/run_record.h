#pragma once

#include <optional>

#include <algorithm>
#include <span>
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

    std::size_t number = 0;  // once a run has been deleted; until then, its place says it
    bool cancelled = false;  // so it has only the first samples of its data

    bool operator==(const RunRecord&) const = default;
};

/// What the user knows the run by. It stays when others are deleted.
inline std::size_t numberOf(std::span<const RunRecord> runs, std::size_t index) {
    return runs[index].number != 0 ? runs[index].number : index + 1;
}

inline void pinNumbers(std::span<RunRecord> runs) {
    for (std::size_t index = 0; index < runs.size(); ++index)
        runs[index].number = numberOf(runs, index);
}

inline std::size_t nextNumber(std::span<const RunRecord> runs) {
    std::size_t highest = 0;
    for (std::size_t index = 0; index < runs.size(); ++index)
        highest = std::max(highest, numberOf(runs, index));
    return highest + 1;
}

inline void appendRun(std::vector<RunRecord>& runs, RunRecord run) {
    const std::size_t number = nextNumber(runs);
    run.number = number == runs.size() + 1 ? 0 : number;
    runs.push_back(std::move(run));
}

}  // namespace lowerdeck
