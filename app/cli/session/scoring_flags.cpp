#include "app/cli/session/scoring_flags.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "compiler_core/base/text.h"
#include "compiler_core/data/words.h"

namespace lowerdeck::cli {
namespace {

TaskChoice taskNamed(const std::string& name) {
    const auto* found = std::ranges::find(taskChoiceNames, lowered(name));
    if (found == taskChoiceNames.end()) {
        throw CLI::ValidationError(
            "--task needs auto, classification, segmentation, anomaly or other, not '" + name +
            "'");
    }
    return static_cast<TaskChoice>(found - taskChoiceNames.begin());
}

void addTopK(std::vector<std::int64_t>& topK, const std::string& list) {
    for (const std::string_view part : split(list, ',')) {
        const std::optional<std::int64_t> k = wholeNumber(trimmed(part));
        if (!k || *k < 1 || *k > 1'000'000) {
            throw CLI::ValidationError("--top-k needs numbers from 1 up, such as 2,3, not '" +
                                       list + "'");
        }
        topK.push_back(*k);
    }
}

void addBaseline(ScoringOptions& options, const std::string& baseline) {
    if (lowered(baseline) == "float") {
        options.againstFloat = true;
    } else if (baseline.empty() || !options.againstReport.empty()) {
        throw CLI::ValidationError("--against needs float, or one file that --json printed");
    } else {
        options.againstReport = baseline;
    }
}

void add(CLI::App& command, const std::string& name, const std::string& value,
         const std::string& help, const std::function<void(const std::string&)>& store) {
    const auto storeEach = [store](const CLI::results_t& given) {
        std::ranges::for_each(given, store);
        return true;
    };
    command.add_option(name, CLI::callback_t(storeEach), help)
        ->take_all()
        ->type_name(value)
        ->group("Scores");
}

}  // namespace

void declareTaskFlags(CLI::App& command, ScoringOptions& options) {
    add(command, "--task", "NAME", "auto | classification | segmentation | anomaly | other",
        [&options](const std::string& given) { options.task = taskNamed(given); });
    add(command, "--top-k", "K,...", "Besides top-1 and top-5",
        [&options](const std::string& given) { addTopK(options.topK, given); });
    add(command, "--scorer", "COMMAND",
        "Gets a folder with the outputs, and prints figures of its own",
        [&options](const std::string& given) { options.scorer = given; });
}

void declareScoringFlags(CLI::App& command, ScoringOptions& options) {
    add(command, "--against", "WHAT",
        "Pair the scores with float, or with a file that --json printed",
        [&options](const std::string& given) { addBaseline(options, given); });
    declareTaskFlags(command, options);
    addSwitch(command, "--by-class", options.byClass,
              "Show each class, the confusion matrix and every changed answer");
    command.get_option("--by-class")->group("Scores");
}

}  // namespace lowerdeck::cli
