#pragma once

#include <functional>

#include "compiler_core/builder/build.h"
#include "compiler_core/diagnose/judge.h"

namespace lowerdeck {

/// The check of a recipe that has no harmless settings. It serves every edit of those.
struct AccuracyCheck {
    Recipe recipe;
    Hash subject = 0;  // of the model and the samples
    Repairs repairs;
    Verdict verdict;  // with the repairs
    std::shared_ptr<const Judge> judge;

    /// Of another build of the same model and samples.
    [[nodiscard]] Result<Verdict> verdictOn(const Build& build, const Progress& progress) const;
};

/// Why no check can tell anything about a build of this recipe, if so.
std::optional<Message> whyUnchecked(const Recipe& recipe);

Hash subjectOf(const Model& model, const Statistics& statistics);

using RepairedBuilder = std::function<Result<BuildPtr>(const Repairs&)>;

/// Checks a plain build, and repairs it if it fails and its recipe allows that. Repairs come from
/// `stored` or from the cache folder, if they were found for the same model, samples and settings.
Result<AccuracyCheck> checkAccuracy(const Build& plain, DataSet& data,
                                    const std::optional<Repairs>& stored,
                                    const RepairedBuilder& rebuild, const Progress& progress);

/// Gives each node that a repair raised its reason.
void markRepairs(Plan& plan, const Repairs& repairs, const Recipe& recipe);

}  // namespace lowerdeck
