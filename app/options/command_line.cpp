#include "app/options/command_line.h"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "compiler_core/recipe/recipe_json.h"
#include "device_connectors/transport/shell.h"

namespace lowerdeck {
namespace {

/// Other names, such as "random" or "torchvision:resnet18", stay as they are.
std::string anchored(const std::string& name) {
    std::error_code error;
    const bool isFile = !isKeyword(name) && std::filesystem::exists(name, error);
    return isFile ? std::filesystem::absolute(name, error).string() : name;
}

DataSource anchored(DataSource source) {
    for (std::string* name :
         {&source.location, &source.labels, &source.masks, &source.targets, &source.classes})
        *name = anchored(*name);
    return source;
}

/// Flags give a rule one effect.
std::vector<Rule> singleRules(const std::vector<Rule>& rules) {
    std::vector<Rule> singles;
    for (const auto& [match, delegate, precision] : rules) {
        if (delegate) singles.push_back({match, delegate});
        if (precision) singles.push_back({match, std::nullopt, precision});
    }
    return singles;
}

/// Gives `reading` the flags that say how the calibration data is read. The flags are tried, so
/// that a setting which they cannot say is never lost.
Result<std::vector<std::string>> recipeWords(Recipe recipe, DataFlags& reading) {
    recipe.rules = singleRules(recipe.rules);
    DataFlags flags = reading;
    for (auto& [name, own] : recipe.methods) {
        if (own.calibration) own.calibration = anchored(*own.calibration);
        own.model = anchored(own.model);
    }
    if (recipe.calibration) {
        recipe.calibration = anchored(*recipe.calibration);
        DataSource unlimited = *recipe.calibration;  // --calibration-limit says that
        unlimited.limit.reset();
        for (const auto& [flag, text] : flagsFor(dataSettings(), unlimited).given)
            flags.add(flag, text);
    }
    const Result<Recipe> said = recipeOf({.settings = flagsFor(recipeSettings(), recipe)}, flags);
    if (said && *said == recipe) {
        reading = flags;
        return wordsFor(recipe);
    }
    const Path folder = LD_TRY(cacheFolder());
    const Path file =
        folder / fmt::format("recipe-{:016x}.json", hashOf(jsonText(toJson(recipe, folder))));
    LD_TRY(saveRecipe(recipe, file));
    return std::vector<std::string>{"--recipe", file};
}

/// Adds to the flags so far what it takes for `dataOf` to give `data`.
Result<void> addDataFlags(const DataSource& data, const Recipe& recipe, DataFlags& flags) {
    const DataSource soFar = LD_TRY(dataOf(flags, recipe)).value_or(DataSource());
    for (const Setting<DataSource>& setting : dataSettings()) {
        if (setting.write(soFar, {}) == setting.write(data, {})) continue;
        const std::string& flag = setting.options.front().flag;
        const std::string text = flagsFor(std::span(&setting, 1), data).text(flag).value_or("");
        if (!recipe.calibration || namesFile(setting) || flag == "--limit") {
            flags.add(flag, text);
        } else {
            flags.add("--data-option", setting.key + '=' + text);
        }
    }
    return {};
}

}  // namespace

Result<std::string> commandLineFor(const DeployChoices& choices) {
    const auto& [model, recipe, method, data, scoring, devices, splitData] = choices;
    std::vector<std::string> words{"lowerdeck-cli", recipe ? "evaluate" : "run",
                                   anchored(model.location)};
    const auto add = [&words](const std::string& flag, const std::string& value) {
        if (!value.empty()) addWords(words, flag, value);
    };
    add("--weights", anchored(model.weights));
    add("--python", anchored(model.python));
    for (const std::string& library : model.operatorLibraries)
        add("--op-library", anchored(library));
    for (const std::string& library : model.kernelLibraries)
        add("--kernel-library", anchored(library));
    if (!recipe && method != DeployChoices().method) add("--method", method);

    // With no data, Deploy times one random sample.
    const DataSource samples =
        anchored(data.value_or(DataSource{std::string(randomLocation), {}, 1}));
    DataFlags flags{{{"--data", samples.location}}};
    if (recipe) appendRange(words, LD_TRY(recipeWords(*recipe, flags)));
    LD_TRY(addDataFlags(samples, recipe.value_or(Recipe()), flags));
    for (const auto& [flag, text] : flags.given) add(flag, text);

    if (data) {
        if (scoring.task != TaskChoice::Auto)
            add("--task", std::string(taskChoiceNames.at(static_cast<std::size_t>(scoring.task))));
        add("--top-k", fmt::to_string(fmt::join(scoring.topK, ",")));
        if (scoring.againstFloat) add("--against", "float");
        add("--scorer", scoring.scorer);
    }
    if (devices != DeployChoices().devices) {
        for (const std::string& device : devices) add("--device", device);
    }
    if (splitData && devices.size() > 1) words.emplace_back("--split");

    std::ranges::transform(words, words.begin(), shellWord);
    const bool needsFolder = data && !scoring.scorer.empty() && !scoring.scorerFolder.empty();
    return (needsFolder ? "cd " + shellWord(anchored(scoring.scorerFolder)) + " && " : "") +
           joined(words, " ");
}

}  // namespace lowerdeck
