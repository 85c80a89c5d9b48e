#pragma once

#include "app/workbench/diagnosis/compare.h"
#include "app/workbench/document/analysis.h"
#include "app/workbench/document/deployments.h"
#include "app/workbench/experiments/bisect.h"
#include "app/workbench/experiments/remedies.h"
#include "app/workbench/experiments/search.h"
#include "app/workbench/experiments/survey.h"

namespace lowerdeck {

/// What the user has chosen for the next diagnosis.
struct DiagnosisSettings {
    Rounded rounded = Rounded::Everything;
    CompareOptions comparison;
    /// Where `comparison.otherRecipe` came from: the run with this number, or else a file.
    std::optional<std::size_t> referenceRun;
    Path referenceFile;
};

/// A diagnosis's report, with the build whose nodes it names and the settings that gave it.
template <typename Report>
struct Diagnosis : Report {
    BuildPtr build;
    DiagnosisSettings settings;
    bool onTestData = false;  // and not on calibration data
};

/// A document's diagnoses and experiments, and what they have found. Each works with the recipe,
/// the data and the device as they were at its start. The document must hold a model.
class Analyses {
public:
    /// Whether a search goes on from the results that an unfinished one has left.
    enum class Resume : std::uint8_t { No, Yes };

    Analyses(const Document& document, Deployments& deployments, JobRegistry& jobs);

    void startLayerErrors();
    void startRanking();
    void startComparison();
    void startRemedies();
    void startSearch(Resume resume);
    void startBisection();
    void startSurvey();

    DiagnosisSettings diagnosis;
    SearchOptions limits;              // the project adds the data and the scoring
    std::vector<std::string> targets;  // to survey, besides the recipe's own

    AnalysisOf<Diagnosis<LayerErrors>> layerErrors;
    AnalysisOf<Diagnosis<Ranking>> ranking;
    AnalysisOf<Diagnosis<Comparison>> comparison;
    AnalysisOf<Remedies> remedies;
    AnalysisOf<SearchResult> search;
    AnalysisOf<Bisection> bisection;
    AnalysisOf<Survey> survey;

private:
    /// `work` takes the builder, the current recipe's build, an observer and the progress.
    template <typename Report, typename Work>
    void diagnose(AnalysisOf<Diagnosis<Report>>& analysis, const Work& work);

    const Document& document_;
    Deployments& deployments_;
    Recipe searchedFrom_;
    std::vector<Recipe> candidates_;  // of all searches that started from it
};

}  // namespace lowerdeck
