#include "app/workbench/document/project/project_merge.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace lowerdeck {
namespace {

/// A run's JSON without the parts that can change after it was made.
std::string runIdentity(Json run) {
    run.erase("note");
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

    std::vector<std::string> unmatched;
    for (const Json& run : baseJson["runs"]) unmatched.push_back(runIdentity(run));
    for (std::size_t index = 0; index < theirs.runs.size(); ++index) {
        const auto match = std::ranges::find(unmatched, runIdentity(theirJson["runs"][index]));
        if (match == unmatched.end()) {
            merged.project.runs.push_back(theirs.runs[index]);
            continue;
        }
        match->clear();
        const auto own = match - unmatched.begin();
        mergeRun(base.runs[own], merged.project.runs.at(own), theirs.runs[index]);
    }
    return merged;
}

}  // namespace lowerdeck
