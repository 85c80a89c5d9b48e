#include "app/workbench/document/analyses.h"

#include <QElapsedTimer>

namespace lowerdeck {

Analyses::Analyses(const Document& document, Deployments& deployments, JobRegistry& jobs)
    : targets(usualTargets(Recipe())),
      layerErrors(document, jobs),
      ranking(document, jobs),
      comparison(document, jobs),
      remedies(document, jobs),
      search(document, jobs),
      bisection(document, jobs),
      survey(document, jobs),
      document_(document),
      deployments_(deployments) {
    QObject::connect(&document, &Document::replaced, &search, [this] {
        diagnosis = {};
        candidates_.clear();
    });
}

template <typename Report, typename Work>
void Analyses::diagnose(AnalysisOf<Diagnosis<Report>>& analysis, const Work& work) {
    analysis.start(
        [builder = document_.builder(), recipe = document_.recipe(), settings = diagnosis,
         onTestData = document_.project().data.has_value(),
         work](const auto& observer, const Progress& progress) -> Result<Diagnosis<Report>> {
            const BuildPtr build = LD_TRY(builder->build(recipe, progress));
            const auto observe = [&](const Report& soFar) {
                observer({soFar, build, settings, onTestData});
            };
            return Diagnosis<Report>{LD_TRY(work(*builder, build, observe, progress)), build,
                                     settings, onTestData};
        });
}

void Analyses::startLayerErrors() {
    diagnose(layerErrors, [device = deployments_.firstDevice(), data = document_.project().data](
                              Builder& builder, const BuildPtr& build, const auto& /*observe*/,
                              const Progress& progress) {
        return measureLayers(builder, build, *device, {data}, progress);
    });
}

void Analyses::startRanking() {
    diagnose(ranking, [rounded = diagnosis.rounded, data = document_.project().data](
                          Builder& /*builder*/, const BuildPtr& build, const auto& observe,
                          const Progress& progress) {
        constexpr int minIntervalMs = 150;
        QElapsedTimer sinceShown;
        const auto throttled = [&](const Ranking& soFar) {
            if (sinceShown.isValid() && !sinceShown.hasExpired(minIntervalMs)) return;
            sinceShown.start();
            observe(soFar);
        };
        return rankLayers(*build, data, {rounded, throttled}, progress);
    });
}

void Analyses::startComparison() {
    CompareOptions options = diagnosis.comparison;
    options.data = document_.project().data;
    diagnose(comparison, [options, device = deployments_.firstDevice()](
                             Builder& builder, const BuildPtr& build, const auto& /*observe*/,
                             const Progress& progress) {
        return compare(builder, build, *device, options, progress);
    });
}

void Analyses::startRemedies() {
    remedies.start([builder = document_.builder(), recipe = document_.recipe(),
                    data = document_.project().data](const auto& observer,
                                                     const Progress& progress) -> Result<Remedies> {
        const BuildPtr build = LD_TRY(builder->build(recipe, progress));
        return findRemedies(*builder, build, {data, observer}, progress);
    });
}

void Analyses::startSearch(Resume resume) {
    if (const std::optional<SearchResult>& last = search.report()) {
        for (const Candidate& candidate : last->candidates) candidates_.push_back(candidate.recipe);
    }
    // A candidate's rules would count as the user's, and bind the next search.
    if (!isAmong(document_.recipe(), candidates_)) {
        searchedFrom_ = document_.recipe();
        candidates_.clear();
    }
    const Project& project = document_.project();
    SearchOptions options = limits;
    options.resume = resume == Resume::Yes;
    options.scoring = project.scoring;
    search.start([builder = document_.builder(), recipe = searchedFrom_,
                  device = deployments_.firstDevice(), data = project.data,
                  options](const auto& observer, const Progress& progress) -> Result<SearchResult> {
        if (!data) return fail("a search needs test data; choose it in the toolbar");
        SearchOptions observed = options;
        observed.data = *data;
        observed.observer = observer;
        return lowerdeck::search(*builder, recipe, *device, observed, progress);
    });
}

void Analyses::startBisection() {
    BisectOptions options{document_.project().data};
    if (options.data) options.data->limit.reset();  // that is for scoring; a few samples do here
    bisection.start([builder = document_.builder(), recipe = document_.recipe(),
                     device = deployments_.firstDevice(), options](
                        const auto& /*observer*/, const Progress& progress) -> Result<Bisection> {
        const BuildPtr build = LD_TRY(builder->build(recipe, progress));
        return bisect(*builder, build, *device, options, progress);
    });
}

void Analyses::startSurvey() {
    const Project& project = document_.project();
    SurveyOptions options{.targets = targets,
                          .data = project.data,
                          .scoring = project.scoring,
                          .local = deployments_.device(std::string(localDeviceName))};
    if (!isAmong(project.recipe.target, targets)) options.targets.push_back(project.recipe.target);
    survey.start([builder = document_.builder(), recipe = project.recipe, options](
                     const auto& observer, const Progress& progress) {
        SurveyOptions observed = options;
        observed.observer = observer;
        return surveyTargets(*builder, recipe, observed, progress);
    });
}

}  // namespace lowerdeck
