#include "app/workbench/document/experiments.h"

#include <algorithm>

#include "app/workbench/document/document.h"

namespace lowerdeck {

Experiments::Experiments(Document& document)
    : targets(usualTargets(Recipe())),
      remedies(document),
      search(document),
      bisection(document),
      survey(document),
      document_(document) {}

void Experiments::startRemedies() {
    remedies.start([builder = document_.subject().builder, recipe = document_.recipe(),
                    data = document_.project().data](const auto& observer,
                                                     const Progress& progress) -> Result<Remedies> {
        const BuildPtr build = LD_TRY(builder->build(recipe, progress));
        return findRemedies(*builder, build, {data, observer}, progress);
    });
}

void Experiments::startSearch(Resume resume) {
    if (const std::optional<SearchResult>& last = search.report()) {
        for (const Candidate& candidate : last->candidates) candidates_.push_back(candidate.recipe);
    }
    // A candidate's rules would count as the user's, and bind the next search.
    if (std::ranges::count(candidates_, document_.recipe()) == 0) {
        searchedFrom_ = document_.recipe();
        candidates_.clear();
    }
    const Project& project = document_.project();
    search.start([builder = document_.subject().builder, recipe = searchedFrom_,
                  device = document_.device(), data = project.data, scoring = project.scoring,
                  within = limits,
                  resume](const auto& observer, const Progress& progress) -> Result<SearchResult> {
        if (!data) return fail("a search needs test data; choose it in the toolbar");
        const SearchOptions options{.data = *data,
                                    .maxLoss = within.maxLoss,
                                    .maxRamBytes = within.maxRamBytes,
                                    .maxFlashBytes = within.maxFlashBytes,
                                    .resume = resume == Resume::Yes,
                                    .scoring = scoring,
                                    .observer = observer};
        return lowerdeck::search(*builder, recipe, *device, options, progress);
    });
}

void Experiments::startBisection() {
    BisectOptions options{document_.project().data};
    if (options.data) options.data->limit.reset();  // that is for scoring; a few samples do here
    bisection.start([builder = document_.subject().builder, recipe = document_.recipe(),
                     device = document_.device(), options](
                        const auto& /*observer*/, const Progress& progress) -> Result<Bisection> {
        const BuildPtr build = LD_TRY(builder->build(recipe, progress));
        return bisect(*builder, build, *device, options, progress);
    });
}

void Experiments::startSurvey() {
    const Project& project = document_.project();
    SurveyOptions options{.targets = targets,
                          .data = project.data,
                          .scoring = project.scoring,
                          .local = document_.deployments().device(std::string(localDeviceName))};
    if (std::ranges::count(targets, project.recipe.target) == 0)
        options.targets.push_back(project.recipe.target);
    survey.start([builder = document_.subject().builder, recipe = project.recipe, options](
                     const auto& observer, const Progress& progress) {
        SurveyOptions observed = options;
        observed.observer = observer;
        return surveyTargets(*builder, recipe, observed, progress);
    });
}

void Experiments::forget() {
    remedies.forget();
    search.forget();
    bisection.forget();
    survey.forget();
    candidates_.clear();
}

}  // namespace lowerdeck
