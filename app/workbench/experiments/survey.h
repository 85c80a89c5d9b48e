#pragma once

#include <functional>
#include <map>

#include "app/workbench/deploy/deploy.h"
#include "compiler_core/inspect/coverage.h"

namespace lowerdeck {

/// One model on one chip.
struct TargetRow {
    const Target* target = nullptr;
    Recipe recipe;
    std::optional<Coverage> coverage;  // none if it does not build
    RunResult result;
    std::optional<Error> error;  // why some or all of the figures are missing
    bool complete = false;
};

struct Survey {
    std::vector<TargetRow> rows;
    std::vector<Message> warnings;
};

struct SurveyOptions {
    std::vector<std::string> targets;  // with none, `usualTargets`
    /// With a limit, that many samples are scored; otherwise up to 256 from all over it.
    std::optional<DataSource> data;
    ScoringOptions scoring;
    /// Times the targets that run on this computer's own processor.
    std::shared_ptr<Device> local;
    std::map<std::string, std::shared_ptr<Device>> boards;  // by target
    /// Sees the rows as they fill, on the working thread.
    std::function<void(const Survey&)> observer;
};

/// The recipe's own, and a typical one of each family.
std::vector<std::string> usualTargets(const Recipe& recipe);

/// Builds the recipe for each target. Placement comes first for all, and then what takes longer:
/// the vendor's compiler, accuracy and latency. An error on one target stops no other.
Result<Survey> surveyTargets(Builder& builder, const Recipe& recipe, const SurveyOptions& options,
                             const Progress& progress = {});

}  // namespace lowerdeck
