#include "app/workbench/document/run_history.h"

#include "app/workbench/document/run_data.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

RunHistory::RunHistory(Document& document, JobRegistry& jobs) : document_(document) {
    jobs.add(floatJob_, JobKind::Analysis);
    const auto startAnew = [this] {
        current_ = all().empty() ? std::nullopt : std::optional(all().size() - 1);
        followRecipe();
        floatJob_.cancel();
    };
    connect(&document, &Document::replaced, this, startAnew);
    connect(&document, &Document::runsMoved, this, startAnew);
    connect(&document, &Document::recipeChanged, this, [this] {
        if (followRecipe()) Q_EMIT changed();
    });
    connect(&document, &Document::runsChanged, this, [this] {
        if (!current_ && !all().empty()) current_ = all().size() - 1;
        Q_EMIT changed();
    });
}

bool RunHistory::followRecipe() {
    if (current_ && all()[*current_].recipe == document_.recipe()) return false;
    for (std::size_t index = all().size(); index-- > 0;) {
        if (all()[index].recipe != document_.recipe()) continue;
        current_ = index;
        return true;
    }
    return false;
}

std::optional<std::size_t> RunHistory::withNumber(std::size_t wanted) const {
    for (std::size_t index = 0; index < all().size(); ++index) {
        if (number(index) == wanted) return index;
    }
    return std::nullopt;
}

const RunRecord* RunHistory::ofPlan() const {
    return current_ && isOfPlan(all()[*current_]) ? &all()[*current_] : nullptr;
}

bool RunHistory::isOfPlan(const RunRecord& run) const {
    if (!run.recipe) return run.method == document_.project().method;
    if (!document_.build()) return false;
    Recipe recipe = *run.recipe;
    recipe.acceptLoss = document_.build()->requested.acceptLoss;  // which changes no program
    return document_.build()->requested == recipe && isOfModel(run);
}

bool RunHistory::isOfModel(const RunRecord& run) const {
    return run.model == 0 || run.model == fingerprint(*document_.model());
}

void RunHistory::add(RunRecord run) {
    const std::size_t index = all().size();
    current_ = index;
    const bool rounds = run.recipe && quantizesAnything(*run.recipe) && run.result.accuracy;
    if (rounds) run.result.accuracy = withRememberedFloat(run, all());
    const bool lacksFloat = rounds && run.result.accuracy->floatAnswers.empty();
    document_.setRun(index, std::move(run));
    if (lacksFloat && !all()[index].cancelled) addFloatAnswers(index);
    Q_EMIT added(index);
}

void RunHistory::restore(std::size_t index) {
    const RunRecord& run = all().at(index);
    current_ = index;
    if (run.recipe) {
        document_.setRecipe(*run.recipe, tr("Restore Run %1").arg(number(index)));
    } else {
        document_.setMethod(run.method);
    }
    Q_EMIT changed();
}

void RunHistory::setNote(std::size_t index, std::string note) {
    RunRecord run = all().at(index);
    run.note = std::move(note);
    document_.setRun(index, std::move(run));
}

void RunHistory::addFloatAnswers(std::size_t index) {
    const auto work = std::bind_front(withFloatAnswers, document_.content(), all().at(index),
                                      document_.project().scoring);
    floatJob_.start(tr("Running the float model"), work,
                    [this, index](const Result<Accuracy>& accuracy) {
                        if (!accuracy) {
                            Q_EMIT floatFailed(accuracy.error());
                            return;
                        }
                        RunRecord run = all().at(index);
                        run.result.accuracy = *accuracy;
                        document_.setRun(index, std::move(run));
                    });
}

}  // namespace lowerdeck
