#include "app/options/flags.h"

#include <algorithm>
#include <cmath>

#include "app/options/flag_values.h"
#include "app/options/tuning_flags.h"
#include "compiler_core/base/text.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {
namespace {

/// A decimal number, or a fraction such as 1/255.
std::optional<double> parsedReal(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return parsed<double>(text);
    const std::optional<double> above = parsed<double>(text.substr(0, slash));
    const std::optional<double> below = parsed<double>(text.substr(slash + 1));
    if (!above || !below || !std::isfinite(*above / *below)) return std::nullopt;
    return *above / *below;
}

Result<std::vector<double>> realsOf(std::string_view flag, std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view part : split(text, ',')) {
        const std::optional<double> number = parsedReal(part);
        if (!number) return wrongValue(flag, "numbers with commas between them", text);
        numbers.push_back(*number);
    }
    return numbers;
}

/// "1,3,224,224" or "224x224".
Result<Shape> sizesOf(std::string_view flag, std::string_view text) {
    Shape sizes;
    for (const std::string_view part :
         split(text, text.find('x') == std::string::npos ? ',' : 'x')) {
        const std::int64_t size = parsed<std::int64_t>(part).value_or(0);
        if (size < 1) return wrongValue(flag, "positive sizes with commas between them", text);
        sizes.push_back(size);
    }
    return sizes;
}

Result<Shape> imageSizeOf(std::string_view flag, std::string_view text) {
    Shape sizes = LD_TRY(sizesOf(flag, text));
    if (sizes.size() > 2) return wrongValue(flag, "one size, or height and width", text);
    return sizes;
}

Result<std::pair<std::string, std::string>> assignmentOf(std::string_view flag,
                                                         std::string_view form,
                                                         const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) return wrongValue(flag, form, text);
    return std::pair(text.substr(0, equals), text.substr(equals + 1));
}

/// Double quotes make text of anything, and "007" is not taken for a number.
Metadatum metadatumOf(const std::string& text) {
    if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) {
        return text.substr(1, text.size() - 2);
    }
    if (text == "true" || text == "false") return text == "true";
    const std::optional<std::int64_t> whole = parsed<std::int64_t>(text);
    if (whole && std::to_string(*whole) == text) return *whole;
    const std::optional<double> real = parsed<double>(text);
    if (real && text.find_first_of(".eE") != std::string::npos) return *real;
    return text;
}

Result<void> applyNormalization(const DataFlags& flags, Preprocessing& steps) {
    if (flags.scale) {
        steps.scale = parsedReal(*flags.scale).value_or(0);
        if (steps.scale == 0) return wrongValue("--scale", "a number other than 0", *flags.scale);
    }
    if (flags.mean) steps.mean = LD_TRY(realsOf("--mean", *flags.mean));
    if (flags.std) {
        steps.std = LD_TRY(realsOf("--std", *flags.std));
        if (std::ranges::count(steps.std, 0.0) > 0) {
            return wrongValue("--std", "numbers other than 0", *flags.std);
        }
    }
    return {};
}

Result<void> applyReading(const DataFlags& flags, DataSource& source) {
    Preprocessing& steps = source.preprocessing;
    LD_TRY(applyNormalization(flags, steps));
    if (flags.resize) steps.resize = LD_TRY(imageSizeOf("--resize", *flags.resize));
    if (flags.crop) steps.crop = LD_TRY(imageSizeOf("--crop", *flags.crop));
    if (flags.interpolation) {
        using enum Interpolation;
        steps.interpolation =
            LD_TRY(choiceOf("--interpolation", *flags.interpolation, {Bilinear, Bicubic, Nearest}));
    }
    if (flags.layout) {
        using enum DataLayout;
        source.layout = LD_TRY(choiceOf("--layout", *flags.layout, {Auto, Nchw, Nhwc}));
    }
    if (flags.seed) {
        source.seed = parsed<std::uint64_t>(*flags.seed);
        if (!source.seed) return wrongValue("--seed", "a whole number from 0 up", *flags.seed);
    }
    return {};
}

Result<void> applyCalibration(const RecipeFlags& flags, const DataFlags& data, Recipe& recipe) {
    DataSource source = recipe.calibration.value_or(DataSource());
    if (flags.calibration) {
        if (flags.calibration->empty()) return wrongValue("--calibration", "a data set", "");
        source = {*flags.calibration, source.preprocessing, source.limit};
    }
    LD_TRY(applyReading(data, source));
    if (data.limit && !data.location) source.limit = LD_TRY(countOf("--limit", *data.limit));
    if (flags.calibrationLimit) {
        source.limit = LD_TRY(countOf("--calibration-limit", *flags.calibrationLimit));
    }
    if (!source.location.empty()) recipe.calibration = source;
    return {};
}

/// A recipe's options for one family of targets mean nothing to another.
Result<void> changeTarget(std::string_view name, Recipe& recipe) {
    const Target& target = *LD_TRY(findTarget(name));
    if (std::exchange(recipe.target, target.name) == target.name) return {};
    std::erase_if(recipe.options, [&](const auto& option) {
        return std::ranges::count(target.options, option.first, &TargetOption::name) == 0;
    });
    return {};
}

Result<QuantScheme> precisionOf(std::string_view flag, std::string_view text) {
    if (lowered(text) == "none") return schemes::fp32;
    if (const std::optional<QuantScheme> precision = schemeNamed(text)) return *precision;
    return wrongValue(flag, "int8, int16, 16a4w, 16a16w, fp16 or none", text);
}

Result<void> applyChoices(const RecipeFlags& flags, Recipe& recipe) {
    if (flags.target) LD_TRY(changeTarget(*flags.target, recipe));
    for (const std::string& text : flags.options) {
        const auto [key, value] = LD_TRY(assignmentOf("--option", "KEY=VALUE", text));
        if (value.empty()) {
            recipe.options.erase(key);
        } else {
            recipe.options[key] = value;
        }
    }
    if (flags.runtime) {
        recipe.runtime = *flags.runtime;
        if (std::ranges::count(runtimeVersions(), recipe.runtime) == 0) {
            return wrongValue("--runtime", joined(runtimeVersions(), " or "), recipe.runtime);
        }
    }
    if (flags.quantize) recipe.precision = LD_TRY(precisionOf("--quantize", *flags.quantize));
    if (flags.dimOrder) {
        using enum DimOrder;
        recipe.dimOrder =
            LD_TRY(choiceOf("--dim-order", *flags.dimOrder, {Contiguous, ChannelsLast}));
    }
    recipe.integerIo = flags.integerIo.value_or(recipe.integerIo);
    return {};
}

Result<void> applyClip(const std::string& text, Recipe& recipe) {
    constexpr std::string_view form = "NAME=LOW,HIGH with LOW below HIGH";
    const auto [name, ends] = LD_TRY(assignmentOf("--clip", form, text));
    if (ends.empty()) {
        recipe.clips.erase(name);
        return {};
    }
    const std::vector<double> numbers = LD_TRY(realsOf("--clip", ends));
    const Interval range{static_cast<float>(numbers.front()), static_cast<float>(numbers.back())};
    if (numbers.size() != 2 || range.low >= range.high || !std::isfinite(range.high - range.low))
        return wrongValue("--clip", form, text);
    recipe.clips[name] = range;
    return {};
}

Result<void> applyRanges(const RecipeFlags& flags, Recipe& recipe) {
    using enum RangeMethod;
    if (flags.percentile) {
        recipe.ranges = Percentile;
        recipe.percentile = parsed<double>(*flags.percentile).value_or(0);
        if (recipe.percentile <= 50 || recipe.percentile > 100)
            return wrongValue("--percentile", "a number above 50, up to 100", *flags.percentile);
    }
    if (flags.ranges) {
        recipe.ranges = LD_TRY(
            choiceOf("--ranges", *flags.ranges, {MinMax, MovingAverage, Percentile, LeastSquares}));
    }
    if (flags.percentile && recipe.ranges != Percentile)
        return fail("--percentile applies to --ranges percentile").as(ErrorKind::WrongCall);
    for (const std::string& text : flags.clips) LD_TRY(applyClip(text, recipe));
    return {};
}

/// The last rule wins, so an equal one before it has nothing left to say.
void append(Recipe& recipe, const Rule& rule) {
    std::erase(recipe.rules, rule);
    recipe.rules.push_back(rule);
}

/// A recipe stores fp16 as float, so only the flag can tell that a target would not give it.
Result<void> checkHalf(const RecipeFlags& flags, const Target& target) {
    const auto asksForHalf = [](const std::string& text) {
        return lowered(text).ends_with("fp16");
    };
    const bool asked = asksForHalf(flags.quantize.value_or("")) ||
                       std::ranges::any_of(flags.precisions, asksForHalf);
    const bool given =
        target.floatIsHalf && std::ranges::count(target.precisions, schemes::fp32) > 0;
    if (!asked || given) return {};
    return fail("{} does not run fp16", target.title).as(ErrorKind::WrongCall);
}

Result<Recipe> laidOver(Recipe recipe, const RecipeFlags& flags, const DataFlags& data) {
    LD_TRY(applyChoices(flags, recipe));
    LD_TRY(applyCalibration(flags, data, recipe));
    LD_TRY(applyRanges(flags, recipe));
    LD_TRY(checkTuningFlags(flags.tuning));
    for (const std::string& name : flags.keepOnCpu)
        append(recipe, {.match = name, .delegate = false});
    for (const std::string& text : flags.precisions) {
        const std::size_t equals = text.rfind('=');
        if (equals == std::string::npos) return wrongValue("--precision", "NAME=TYPE", text);
        const QuantScheme precision = LD_TRY(precisionOf("--precision", text.substr(equals + 1)));
        append(recipe, {.match = text.substr(0, equals), .precision = precision});
    }
    for (const std::string& text : flags.rewrites) {
        const auto [name, word] = LD_TRY(assignmentOf("--rewrite", "NAME=HOW", text));
        const Result<RemedyKind> how = remedyNamed(word);
        if (!how) return Error(how.error()).as(ErrorKind::WrongCall);
        recipe.rewrites.push_back({name, *how});
    }
    for (const std::string& text : flags.shapes) {
        const auto [input, sizes] = LD_TRY(assignmentOf("--shape", "INPUT=1,3,224,224", text));
        recipe.shapes[input] = LD_TRY(sizesOf("--shape", sizes));
    }
    for (const std::string& text : flags.metadata) {
        const auto [key, value] = LD_TRY(assignmentOf("--metadata", "KEY=VALUE", text));
        recipe.metadata[key] = metadatumOf(value);
    }
    return recipe;
}

}  // namespace

Result<Recipe> recipeOf(const RecipeFlags& flags, const DataFlags& data, Recipe base) {
    if (flags.file) base = LD_TRY(loadRecipe(*flags.file));
    Recipe recipe = LD_TRY(laidOver(std::move(base), flags, data));
    // Said now, before the model is exported and imported.
    const Target& target = *LD_TRY(findTarget(recipe.target));
    LD_TRY(checkHalf(flags, target));
    LD_TRY(checkSettings(target, recipe));
    return recipe;
}

Result<void> checkFlagsAlone(const RecipeFlags& flags, const DataFlags& data) {
    LD_TRY(flags.file ? laidOver({}, flags, data) : recipeOf(flags, data));
    return {};
}

Result<std::optional<DataSource>> dataOf(const DataFlags& flags, const Recipe& recipe) {
    if (!flags.location) return std::nullopt;
    DataSource source{.location = *flags.location,
                      .labels = flags.labels,
                      .masks = flags.masks,
                      .classes = flags.classes};
    if (recipe.calibration) source.preprocessing = recipe.calibration->preprocessing;
    LD_TRY(applyReading(flags, source));
    if (flags.limit) source.limit = LD_TRY(countOf("--limit", *flags.limit));
    return source;
}

}  // namespace lowerdeck
