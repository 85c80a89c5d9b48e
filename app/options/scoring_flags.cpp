#include "app/options/scoring_flags.h"

#include "compiler_core/recipe/value_text.h"

namespace lowerdeck {
namespace {

Result<void> addTopK(ScoringOptions& scoring, const std::string& list) {
    for (const std::string_view part : split(list, ',')) {
        const std::int64_t k = parsed<std::int64_t>(part).value_or(0);
        if (k < 1 || k > 1'000'000)
            return wrongValue("--top-k", "numbers from 1 up, such as 2,3", list);
        scoring.topK.push_back(k);
    }
    return {};
}

Result<void> addBaseline(ScoringOptions& scoring, const std::string& baseline) {
    if (lowered(baseline) == "float") {
        scoring.againstFloat = true;
    } else if (baseline.empty() || !scoring.againstReport.empty()) {
        return wrongCall("--against needs float, or one file that --json printed");
    } else {
        scoring.againstReport = baseline;
    }
    return {};
}

}  // namespace

void addTaskOptions(Options& options, ScoringOptions& scoring) {
    const Options::Group group(options, "Scores");
    options.addChoice("--task", {taskChoiceNames.begin(), taskChoiceNames.end()}, scoring.task,
                      "What the outputs mean");
    options.add("--top-k", values::text("K,..."), std::bind_front(addTopK, std::ref(scoring)),
                "Besides top-1 and top-5");
    options.add("--scorer", {"COMMAND", OptionValue::Role::Words}, scoring.scorer,
                "Gets a folder with the outputs, and prints figures of its own");
}

void addScoringOptions(Options& options, ScoringOptions& scoring) {
    const Options::Group group(options, "Scores");
    options
        .add("--against", values::input("WHAT"), std::bind_front(addBaseline, std::ref(scoring)),
             "Pair the scores with float, or with a file that --json printed")
        .repeats = true;
    addTaskOptions(options, scoring);
    options.addSwitch("--by-class", scoring.byClass,
                      "Show each class, the confusion matrix and every changed answer");
}

}  // namespace lowerdeck
