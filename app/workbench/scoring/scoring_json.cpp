#include "app/workbench/scoring/scoring_json.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler_core/base/json_file.h"

namespace lowerdeck {

Json toJson(const ScoringOptions& options, const Path& folder) {
    Json json{{"task", toString(options.task)},
              {"top_k", options.topK},
              {"against_float", options.againstFloat}};
    if (options.scorer.empty()) return json;
    json["scorer"] = options.scorer;
    const Path where = options.scorerFolder.empty() ? "." : options.scorerFolder;
    json["scorer_folder"] = storedPath(where, folder);
    return json;
}

Result<ScoringOptions> scoringFromJson(const Json& json, const Path& folder) {
    LD_TRY(requireKeys(json, {"task", "top_k", "against_float", "scorer", "scorer_folder"}));
    ScoringOptions options;
    std::string task(toString(options.task));
    LD_TRY(readMember(json, "task", task));
    const auto* named = std::ranges::find(taskChoiceNames, task);
    if (named == taskChoiceNames.end()) {
        return fail("\"task\" must be one of {}, not '{}'",
                    fmt::to_string(fmt::join(taskChoiceNames, ", ")), task);
    }
    options.task = static_cast<TaskChoice>(named - taskChoiceNames.begin());
    LD_TRY(readMember(json, "top_k", options.topK));
    if (std::ranges::any_of(options.topK, [](std::int64_t k) { return k < 1; })) {
        return fail("\"top_k\" must hold numbers from 1 up");
    }
    LD_TRY(readMember(json, "against_float", options.againstFloat));
    LD_TRY(readMember(json, "scorer", options.scorer));
    if (options.scorer.empty()) return options;
    std::string stored;
    LD_TRY(readMember(json, "scorer_folder", stored));
    options.scorerFolder = stored.empty() || stored == "." ? folder : resolvedPath(stored, folder);
    return options;
}

}  // namespace lowerdeck
