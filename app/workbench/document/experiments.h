#pragma once

#include "app/workbench/document/experiment_job.h"
#include "app/workbench/experiments/bisect.h"
#include "app/workbench/experiments/remedies.h"
#include "app/workbench/experiments/search.h"
#include "app/workbench/experiments/survey.h"

namespace lowerdeck {

struct SearchLimits {
    double maxLoss = SearchOptions().maxLoss;
    std::optional<std::size_t> maxRamBytes;
    std::optional<std::size_t> maxFlashBytes;
};

/// A document's experiments and what they have found. Each works on a thread of its own, with the
/// recipe, the data and the device as they were at its start. The subject must be a model.
class Experiments {
public:
    /// Whether a search goes on from the results that an unfinished one has left.
    enum class Resume : std::uint8_t { No, Yes };

    explicit Experiments(Document& document);

    void startRemedies();
    void startSearch(Resume resume);
    void startBisection();
    void startSurvey();
    /// Stops them all, and drops their reports.
    void forget();

    SearchLimits limits;
    std::vector<std::string> targets;  // to survey, besides the recipe's own

    ExperimentJobFor<Remedies> remedies;
    ExperimentJobFor<SearchResult> search;
    ExperimentJobFor<Bisection> bisection;
    ExperimentJobFor<Survey> survey;

private:
    Document& document_;
    Recipe searchedFrom_;
    std::vector<Recipe> candidates_;  // of all searches that started from it
};

}  // namespace lowerdeck
