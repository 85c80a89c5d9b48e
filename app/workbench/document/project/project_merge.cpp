#include "app/workbench/document/project/project_merge.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include "compiler_core/base/ranges.h"

namespace lowerdeck {
namespace {

/// A run's JSON without the parts that can change after it was made.
std::string runIdentity(Json run) {
    run.erase("note");
    run.erase("number");
    run["result"].erase("accuracy");
    return jsonText(run);
}

void mergeRun(const RunRecord& base, RunRecord& ours, const RunRecord& theirs) {
    if (theirs.note != base.note && theirs.note != ours.note) {
        const bool onlyTheirs = ours.note == base.note || ours.note.empty();
        ours.note = onlyTheirs ? theirs.note : ours.note + " / " + theirs.note;
    }
    const std::optional<Accuracy>& accuracy = theirs.result.accuracy;
    if (accuracy && !accuracy->floatAnswers.empty()) ours.result.accuracy = accuracy;
}

}  // namespace

MergedProject mergeProjects(const Project& base, const Project& ours, const Project& theirs) {
    // They are compared as JSON, where each path has one spelling.
    Json baseJson = toJson(base, "/");
    Json ourJson = toJson(ours, "/");
    Json theirJson = toJson(theirs, "/");
    MergedProject merged{ours};
    const auto mergeSetting = [&](const char* key, auto member, bool mayTakeOver = true) {
        if (theirJson[key] == baseJson[key] || theirJson[key] == ourJson[key]) return;
        if (mayTakeOver && ourJson[key] == baseJson[key]) {
            merged.project.*member = theirs.*member;
        } else {
            merged.hasConflict = true;
        }
    };
    mergeSetting("model", &Project::model, false);
    if (merged.hasConflict) return merged;  // their recipe and runs are of another model
    mergeSetting("method", &Project::method, false);
    mergeSetting("scoring", &Project::scoring, theirs.scoring.scorer == ours.scoring.scorer);
    mergeSetting("recipe", &Project::recipe);
    mergeSetting("data", &Project::data);
    mergeSetting("device", &Project::device);
    mergeSetting("other_devices", &Project::otherDevices);
    mergeSetting("split_data", &Project::splitData);

    const auto identitiesIn = [](Json& json) {
        return transformed<std::string>(json["runs"], runIdentity);
    };
    std::vector<std::string> inBase = identitiesIn(baseJson);
    std::vector<std::string> inOurs = identitiesIn(ourJson);
    for (std::size_t index = 0; index < theirs.runs.size(); ++index) {
        const std::string identity = runIdentity(theirJson["runs"][index]);
        const auto original = std::ranges::find(inBase, identity);
        if (original == inBase.end()) {
            appendRun(merged.project.runs, theirs.runs[index]);
            continue;
        }
        original->clear();
        const auto own = std::ranges::find(inOurs, identity);
        if (own == inOurs.end()) continue;  // we have deleted it
        own->clear();
        mergeRun(base.runs[original - inBase.begin()], merged.project.runs[own - inOurs.begin()],
                 theirs.runs[index]);
    }
    return merged;
}

}  // namespace lowerdeck
