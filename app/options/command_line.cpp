#include "app/options/command_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler_core/base/json_file.h"
#include "compiler_core/base/places.h"
#include "compiler_core/recipe/recipe_json.h"
#include "device_connectors/transport/shell.h"

namespace lowerdeck {
namespace {

class Words {
public:
    void add(std::string_view word) { line += (line.empty() ? "" : " ") + shellWord(word); }
    /// Nothing for an empty value.
    void add(std::string_view flag, const std::string& value) {
        if (value.empty()) return;
        add(flag);
        line += (value.starts_with('-') ? "=" : " ") + shellWord(value);
    }

    std::string line;
};

/// So that the command works in any folder.
std::string anchored(const std::string& path) {
    std::error_code error;
    return std::filesystem::exists(path, error) ? std::filesystem::absolute(path, error).string()
                                                : path;
}

template <typename Number>
std::string listOf(const std::vector<Number>& numbers) {
    return fmt::format("{}", fmt::join(numbers, ","));
}

/// The flags say how both data sets are read.
void addReading(Words& words, const DataSource& source) {
    const Preprocessing& steps = source.preprocessing;
    if (steps.scale != 1) words.add("--scale", fmt::format("{}", steps.scale));
    words.add("--mean", listOf(steps.mean));
    words.add("--std", listOf(steps.std));
    words.add("--resize", listOf(steps.resize));
    words.add("--crop", listOf(steps.crop));
    if (steps.interpolation)
        words.add("--interpolation", std::string(toString(*steps.interpolation)));
    if (source.layout != DataLayout::Auto)
        words.add("--layout", std::string(toString(source.layout)));
    if (source.seed) words.add("--seed", std::to_string(*source.seed));
}

bool isReadAlike(const DataSource& first, const DataSource& second) {
    return first.preprocessing == second.preprocessing && first.layout == second.layout &&
           first.seed == second.seed;
}

bool fitsIntoFlags(const Recipe& recipe) {
    const auto delegates = [](const Rule& rule) { return rule.delegate.value_or(false); };
    return !recipe.tuned && recipe.metadata.empty() &&
           std::ranges::none_of(recipe.rules, delegates);
}

void addRecipe(Words& words, const Recipe& recipe) {
    const Recipe usual;
    if (recipe.target != usual.target) words.add("--target", recipe.target);
    for (const auto& [name, value] : recipe.options)
        words.add("--option", fmt::format("{}={}", name, value));
    if (recipe.runtime != usual.runtime) words.add("--runtime", recipe.runtime);
    if (recipe.precision != usual.precision)
        words.add("--quantize", std::string(toString(recipe.precision)));
    if (const std::optional<DataSource>& data = recipe.calibration) {
        words.add("--calibration", anchored(data->location));
        if (data->limit) words.add("--calibration-limit", std::to_string(*data->limit));
    }
    if (recipe.dimOrder != usual.dimOrder) words.add("--dim-order", "channels-last");
    if (recipe.integerIo) words.add("--integer-io");
    if (recipe.ranges == RangeMethod::Percentile) {
        words.add("--percentile", fmt::format("{}", recipe.percentile));
    } else if (recipe.ranges != usual.ranges) {
        words.add("--ranges", std::string(toString(recipe.ranges)));
    }
    for (const auto& [name, range] : recipe.clips)
        words.add("--clip", fmt::format("{}={},{}", name, range.low, range.high));
    for (const auto& [name, shape] : recipe.shapes)
        words.add("--shape", name + '=' + listOf(shape));
    for (const auto& [match, how] : recipe.rewrites)
        words.add("--rewrite", fmt::format("{}={}", match, toString(how)));
    for (const Rule& rule : recipe.rules) {
        if (rule.delegate) words.add("--keep-on-cpu", rule.match);
        if (rule.precision)
            words.add("--precision", fmt::format("{}={}", rule.match, toString(*rule.precision)));
    }
}

}  // namespace

Result<std::string> commandLineFor(const ModelSource& model, const Recipe& recipe,
                                   const std::optional<DataSource>& data, const std::string& device,
                                   const ScoringOptions& scoring) {
    const bool evaluates = data && (!recipe.calibration || isReadAlike(*data, *recipe.calibration));
    Words words;
    words.add("lowerdeck-cli");
    words.add(evaluates ? "evaluate" : "compile");
    words.add(anchored(model.location));
    words.add("--weights", anchored(model.weights));
    words.add("--python", model.python);
    for (const std::string& library : model.operatorLibraries)
        words.add("--op-library", anchored(library));
    for (const std::string& library : model.kernelLibraries)
        words.add("--kernel-library", anchored(library));
    if (fitsIntoFlags(recipe)) {
        addRecipe(words, recipe);
    } else {
        const Path folder = LD_TRY(cacheFolder());
        const Path file =
            folder / fmt::format("recipe-{:016x}.json", hashOf(toJson(recipe, folder).dump()));
        LD_TRY(saveRecipe(recipe, file));
        words.add("--recipe", file);
    }
    if (evaluates || recipe.calibration) addReading(words, evaluates ? *data : *recipe.calibration);
    if (!evaluates) {
        words.add("-o", Path(model.location).stem().string() + ".pte");
        return words.line;
    }
    words.add("--data", anchored(data->location));
    words.add("--labels", anchored(data->labels));
    words.add("--masks", anchored(data->masks));
    words.add("--classes", anchored(data->classes));
    if (data->limit) words.add("--limit", std::to_string(*data->limit));
    if (scoring.task != TaskChoice::Auto)
        words.add("--task",
                  std::string(taskChoiceNames.at(static_cast<std::size_t>(scoring.task))));
    if (!scoring.topK.empty()) words.add("--top-k", listOf(scoring.topK));
    if (scoring.againstFloat) words.add("--against", "float");
    words.add("--scorer", scoring.scorer);
    if (device != "local") words.add("--device", device);
    return words.line;
}

}  // namespace lowerdeck
