#include "app/options/flags.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/recipe/value_text.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {
namespace {

void addFlag(Options& options, SettingFlags& flags, const std::string& flag,
             const OptionValue& value, std::string help, bool repeats = false) {
    const auto store = [&flags, flag, repeats](const std::string& text) {
        if (!repeats)
            std::erase_if(flags.given, [&](const auto& old) { return old.first == flag; });
        flags.add(flag, text);
        return Result<void>();
    };
    Option option{
        .names = flag, .value = value, .store = store, .help = std::move(help), .repeats = repeats};
    if (value.name.empty()) {
        option.names += ",!" + negationOf(flag);
        option.value.reset();
    }
    options.add(std::move(option));
}

/// The name of a value tells the overwrite guard whether it can be a file.
OptionValue valueNamed(const std::string& name) {
    if (name == "DATA" || name == "FOLDER") return values::dataSet(name);
    if (name == "NAME|FILE") return {name, OptionValue::Role::Board};
    if (name == "KEY=VALUE" || name.starts_with("METHOD=")) return {name, OptionValue::Role::Words};
    return name == "FILE" ? values::input() : values::text(name);
}

template <typename Owner>
void addSetting(Options& options, SettingFlags& flags, const Setting<Owner>& setting) {
    const Json usual = setting.write({}, {});
    const bool saysDefault = usual.is_string() || usual.is_number();
    const std::string ending =
        fmt::format(" (default {})", usual.is_string() ? usual.get<std::string>() : usual.dump());
    for (const auto& option : setting.options) {
        addFlag(options, flags, option.flag, valueNamed(option.value),
                option.help + (saysDefault ? ending : ""), option.repeats);
    }
}

/// A recipe's options for one family of targets mean nothing to another.
Result<void> changeTarget(const std::string& name, Recipe& recipe) {
    const Target& target = *LD_TRY(findTarget(name));
    if (std::exchange(recipe.target, target.name) == target.name) return {};
    std::erase_if(recipe.options, [&](const auto& option) {
        return !isAmong(option.first, target.options, &TargetOption::name);
    });
    return {};
}

/// --limit is for the calibration data only where there is no --data.
Result<void> applyToCalibration(const RecipeFlags& flags, DataFlags data, Recipe& recipe) {
    const bool limits = !data.has("--data") && !flags.settings.has("--calibration-limit");
    std::erase_if(data.given,
                  [&](const auto& given) { return given.first == "--limit" && !limits; });
    const auto applyTo = [&](std::optional<DataSource>& calibration) -> Result<void> {
        DataSource source = calibration.value_or(DataSource());
        for (const Setting<DataSource>& setting : dataSettings()) {
            if (!namesFile(setting)) LD_TRY(applyFlags(std::span(&setting, 1), data, source));
        }
        calibration = source.location.empty() ? std::nullopt : std::optional(source);
        return {};
    };
    LD_TRY(applyTo(recipe.calibration));
    for (auto& [name, own] : recipe.methods) LD_TRY(applyTo(own.calibration));
    return {};
}

Result<Recipe> laidOver(Recipe recipe, const RecipeFlags& flags, const DataFlags& data) {
    SettingFlags settings = flags.settings;
    if (settings.has("--board") && !settings.has("--target")) {
        Recipe onBoard = recipe;
        LD_TRY(applyFlags(recipeSettings().first(1), settings, onBoard));
        settings.add("--target", onBoard.target);
    }
    if (const Flag name = settings.text("--target")) {
        LD_TRY(changeTarget(*name, recipe));
        settings.add("--target", recipe.target);
    }
    if (settings.has("--percentile")) settings.addDefault("--ranges", "percentile");
    LD_TRY(applyFlags(recipeSettings(), settings, recipe));
    if (settings.has("--percentile") && recipe.ranges != RangeMethod::Percentile)
        return wrongCall("--percentile applies to --ranges percentile");
    LD_TRY(applyToCalibration(flags, data, recipe));
    return recipe;
}

/// A recipe stores fp16 as float, so only the flag can tell that a target would not give it.
Result<void> checkHalf(const SettingFlags& flags, const Target& target) {
    const bool asked = std::ranges::any_of(flags.given, [](const auto& given) {
        const auto& [flag, text] = given;
        return (flag == "--quantize" || flag == "--precision") && lowered(text).ends_with("fp16");
    });
    const bool given = target.floatIsHalf && isAmong(schemes::fp32, target.precisions);
    if (!asked || given) return {};
    return wrongCall("{} does not run fp16", target.title);
}

Result<void> applyDataOption(const std::string& text, DataSource& source) {
    const std::size_t equals = text.find('=');
    const std::span<const Setting<DataSource>> settings = dataSettings();
    const auto setting =
        std::ranges::find(settings, text.substr(0, equals), &Setting<DataSource>::key);
    if (equals == std::string::npos || setting == settings.end())
        return wrongValue("--data-option", "KEY=VALUE, such as scale=1/255", text);
    setting->copy({}, source);
    if (equals + 1 == text.size()) return {};
    return setting->options.front().apply(text.substr(equals + 1), source);
}

}  // namespace

bool namesFile(const Setting<DataSource>& setting) {
    return valueNamed(setting.options.front().value).role != OptionValue::Role::Text;
}

void addModelOptions(Options& options, ModelSource& source) {
    const Options::Group group(options, "Model");
    options.add("--weights", values::input(), source.weights,
                "A state dict for a .py or named model");
    options.add("--python", values::input(), source.python,
                "The Python that exports a .py or named model");
    options.add("--op-library", values::input(), source.operatorLibraries,
                "Load custom operators into LibTorch");
    addKernelOption(options, source.kernelLibraries);
}

void addKernelOption(Options& options, std::vector<std::string>& libraries) {
    const Options::Group group(options, "Model");
    options.add("--kernel-library", values::input(), libraries,
                "Load custom kernels into the runner");
}

void addRecipeOptions(Options& options, RecipeFlags& flags) {
    const Options::Group group(options, "Recipe");
    options.add("--recipe", {"FILE", OptionValue::Role::EditedRecipe}, flags.file,
                "Start from this recipe; flags override it");
    options.add("--save-recipe", values::output("FILE", FileContent::Recipe), flags.saveAs,
                "Write the recipe that results");
    for (const Setting<Recipe>& setting : recipeSettings())
        addSetting(options, flags.settings, setting);
}

void addPreprocessingOptions(Options& options, DataFlags& flags) {
    const Options::Group group(options, "Data");
    for (const Setting<DataSource>& setting : dataSettings()) {
        if (!namesFile(setting)) addSetting(options, flags, setting);
    }
}

void addDataOption(Options& options, DataFlags& flags, std::string help) {
    addFlag(options, flags, "--data", values::dataSet(), std::move(help));
}

void addDataOptions(Options& options, DataFlags& flags) {
    const Options::Group group(options, "Data");
    addDataOption(options, flags, "The samples to run: a file, a folder or random");
    for (const Setting<DataSource>& setting : dataSettings()) {
        if (namesFile(setting)) addSetting(options, flags, setting);
    }
    addFlag(options, flags, "--data-option", valueNamed("KEY=VALUE"),
            "Read --data, but not the calibration data, so: scale=1/255, mean=", /*repeats=*/true);
}

Result<Recipe> recipeOf(const RecipeFlags& flags, const DataFlags& data, Recipe base) {
    if (flags.file) base = LD_TRY(loadRecipe(*flags.file));
    Recipe recipe = LD_TRY(laidOver(std::move(base), flags, data));
    // Said now, before the model is exported and imported.
    const Target& target = *LD_TRY(findTarget(recipe.target));
    LD_TRY(checkHalf(flags.settings, target));
    LD_TRY(checkSettings(target, recipe));
    return recipe;
}

Result<void> checkFlagsAlone(const RecipeFlags& flags, const DataFlags& data) {
    LD_TRY(flags.file ? laidOver({}, flags, data) : recipeOf(flags, data));
    return {};
}

Result<std::optional<DataSource>> dataOf(const DataFlags& flags, const Recipe& recipe) {
    const Flag location = flags.text("--data");
    if (!location) return std::nullopt;
    DataSource source{*location};
    if (recipe.calibration) source = preparedAlike(*recipe.calibration, *location);
    LD_TRY(applyFlags(dataSettings(), flags, source));
    for (const std::string& text : flags.all("--data-option"))
        LD_TRY(applyDataOption(text, source));
    return source;
}

}  // namespace lowerdeck
