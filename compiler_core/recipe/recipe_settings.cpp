#include <algorithm>

#include "compiler_core/recipe/board_settings.h"
#include "compiler_core/recipe/method_settings.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/recipe/repairs.h"
#include "compiler_core/recipe/value_format.h"

namespace lowerdeck {
namespace {

using formats::Format;
using RecipeSetting = Setting<Recipe>;

Format<std::string> targetFormat() {
    Format<std::string> format = formats::text("NAME");
    format.read = [](const Json& object, const std::string& key, const Path&,
                     std::string& name) -> Result<void> {
        LD_TRY(readMember(object, key, name));
        name = lowered(trimmed(name));
        return {};
    };
    return format;
}

Format<std::string> runtimeFormat() {
    Format<std::string> format = formats::plain<std::string>(
        "VERSION", joined(runtimeVersions(), " or "), [](std::string_view text) {
            return isAmong(text, runtimeVersions()) ? Flag(text) : Flag();
        });
    format.choices = joined(runtimeVersions(), " | ");
    return format;
}

/// An option is text, but people write a switch or a number without quotes.
Format<std::string> optionFormat() {
    Format<std::string> format = formats::text("");
    format.read = [](const Json& object, const std::string& key, const Path&,
                     std::string& option) -> Result<void> {
        const Json& json = object[key];
        if (!json.is_boolean() && !json.is_number()) return readMember(object, key, option);
        option = json.dump();
        return {};
    };
    return format;
}

Result<void> readScheme(const Json& object, const std::string& key, const Path& /*folder*/,
                        QuantScheme& scheme) {
    std::string name;
    LD_TRY(readMember(object, key, name));
    const std::optional<QuantScheme> named = schemeNamed(name);
    if (!named)
        return fail(
            "\"{}\" must be float, int8, int16, 16a4w, 16a4w-g32, 16a16w, 8da4w, dynamic-int8 or "
            "int8-weights, not "
            "'{}'",
            key, name);
    scheme = *named;
    return {};
}

Format<QuantScheme> schemeFormat() {
    return {
        "TYPE",
        "int8, int16, 16a4w, 16a4w-g32, 16a16w, 8da4w, dynamic-int8, int8-weights, fp16 or none",
        [](std::string_view text) {
            return lowered(text) == "none" ? schemes::fp32 : schemeNamed(text);
        },
        [](QuantScheme scheme) { return toString(scheme); },
        readScheme,
        [](QuantScheme scheme, const Path&) { return Json(toString(scheme)); },
        "int8 | int16 | 16a4w | 16a4w-g32 | 16a16w | 8da4w | dynamic-int8 | int8-weights | fp16 | "
        "none"};
}

std::optional<Interval> intervalOf(const std::vector<double>& ends) {
    if (ends.size() != 2) return std::nullopt;
    const Interval range{static_cast<float>(ends[0]), static_cast<float>(ends[1])};
    const bool isRange = std::isfinite(range.high - range.low) && range.low < range.high;
    return isRange ? std::optional(range) : std::nullopt;
}

Format<Interval> intervalFormat() {
    return {"",
            "NAME=LOW,HIGH with LOW below HIGH",
            [](std::string_view text) {
                return intervalOf(formats::parsedReals(text).value_or(std::vector<double>()));
            },
            [](Interval range) { return fmt::format("{},{}", range.low, range.high); },
            [](const Json& object, const std::string& key, const Path&,
               Interval& range) -> Result<void> {
                std::vector<double> ends;
                LD_TRY(readMember(object, key, ends));
                const std::optional<Interval> read = intervalOf(ends);
                if (!read) return fail("\"{}\" must be two numbers, the lower one first", key);
                range = *read;
                return {};
            },
            [](Interval range, const Path&) {
                return Json{range.low, range.high};
            }};
}

/// Double quotes make text of anything, and "007" is not taken for a number.
Metadatum parsedMetadatum(std::string_view text) {
    if (text.size() > 1 && text.starts_with('"') && text.ends_with('"'))
        return std::string(text.substr(1, text.size() - 2));
    if (text == "true" || text == "false") return text == "true";
    const std::optional<std::int64_t> whole = parsed<std::int64_t>(text);
    if (whole && std::to_string(*whole) == text) return *whole;
    const std::optional<double> real = parsed<double>(text);
    if (real && text.find_first_of(".eE") != std::string::npos) return *real;
    return std::string(text);
}

Result<void> readMetadatum(const Json& object, const std::string& key, const Path& /*folder*/,
                           Metadatum& value) {
    const Json& json = object[key];
    if (json.is_boolean()) return readMember(object, key, value.emplace<bool>());
    if (json.is_number_integer()) return readMember(object, key, value.emplace<std::int64_t>());
    if (json.is_number()) return readMember(object, key, value.emplace<double>());
    if (json.is_string()) return readMember(object, key, value.emplace<std::string>());
    return fail("\"{}\" must be a number, text, true or false", key);
}

Format<Metadatum> metadatumFormat() {
    const auto write = [](const Metadatum& value, const Path&) {
        return std::visit([](const auto& item) { return Json(item); }, value);
    };
    const auto print = [=](const Metadatum& value) {
        const auto* text = std::get_if<std::string>(&value);
        if (text == nullptr) return write(value, {}).dump();
        return parsedMetadatum(*text) == value ? *text : '"' + *text + '"';
    };
    return {"", "", parsedMetadatum, print, readMetadatum, write};
}

/// The format of an object in JSON, whose errors say where they are.
template <typename T>
Format<std::optional<T>> objectFormat(Result<T> (*read)(const Json&, const Path&)) {
    return formats::orNone<T>(
        {.read = [=](const Json& object, const std::string& key, const Path& folder,
                     T& value) -> Result<void> {
             value = LD_TRY_IN(fail("in \"{}\"", key), read(object[key], folder));
             return {};
         },
         .write = [](const T& value, const Path& folder) { return toJson(value, folder); }});
}

/// The same for a list of objects, each of which is a `noun`.
template <typename T>
Format<std::vector<T>> listFormat(const char* noun, Result<T> (*read)(const Json&),
                                  Json (*write)(const T&)) {
    return {
        .read = [=](const Json& object, const std::string& key, const Path&,
                    std::vector<T>& items) -> Result<void> {
            if (!object[key].is_array()) return fail("\"{}\" must be a list", key);
            for (const Json& json : object[key])
                items.push_back(LD_TRY_IN(fail("in {} {}", noun, items.size() + 1), read(json)));
            return {};
        },
        .write =
            [=](const std::vector<T>& items, const Path&) {
                Json list = Json::array();
                for (const T& item : items) list.push_back(write(item));
                return list;
            }};
}

RecipeSetting calibrationSetting() {
    RecipeSetting row = formats::stored<Recipe, &Recipe::calibration>(
        "calibration", objectFormat(dataSourceFromJson));
    row.options = {{"--calibration", "DATA", "Samples to measure ranges on",
                    [](const std::string& text, Recipe& recipe) -> Result<void> {
                        if (text.empty()) return wrongValue("--calibration", "a data set", text);
                        const DataSource earlier = recipe.calibration.value_or(DataSource());
                        recipe.calibration = {text, earlier.preprocessing, earlier.limit};
                        return {};
                    }},
                   {"--calibration-limit", "N", "Use at most N of them",
                    [](const std::string& text, Recipe& recipe) -> Result<void> {
                        const Format<std::int64_t> count = formats::count();
                        const std::optional<std::int64_t> limit = count.parse(text);
                        if (!limit) return wrongValue("--calibration-limit", count.expected, text);
                        if (!recipe.calibration) recipe.calibration.emplace();
                        recipe.calibration->limit = limit;
                        return {};
                    }}};
    row.print = [](const Recipe& recipe, SettingFlags& flags) {
        if (!recipe.calibration) return;
        flags.add("--calibration", recipe.calibration->location);
        if (const auto limit = recipe.calibration->limit)
            flags.add("--calibration-limit", std::to_string(*limit));
    };
    return row;
}

Result<Rule> readRule(const Json& json) {
    LD_TRY(requireKeys(json, {"match", "delegate", "precision"}));
    Rule rule;
    LD_TRY(readMember(json, "match", rule.match));
    LD_TRY(readMember(json, "delegate", rule.delegate));
    if (memberOf(json, "precision") != nullptr)
        LD_TRY(readScheme(json, "precision", {}, rule.precision.emplace()));
    if (rule.match.empty()) return fail("it needs a \"match\"");
    return rule;
}

Json writeRule(const Rule& rule) {
    Json json{{"match", rule.match}};
    if (rule.delegate) json["delegate"] = *rule.delegate;
    if (rule.precision) json["precision"] = toString(*rule.precision);
    return json;
}

/// The last rule wins, so an equal one before it has nothing left to say.
Result<void> appendRule(Recipe& recipe, const Rule& rule) {
    std::erase(recipe.rules, rule);
    recipe.rules.push_back(rule);
    return {};
}

RecipeSetting rulesSetting() {
    RecipeSetting row =
        formats::stored<Recipe, &Recipe::rules>("rules", listFormat("rule", readRule, writeRule));
    row.options = {
        {"--keep-on-cpu", "NAME", "Do not delegate this node, operator kind or module",
         [](const std::string& name, Recipe& recipe) {
             return appendRule(recipe, {name, false});
         }},
        {"--keep-float", "NAME", "Do not quantize this node, operator kind or module",
         [](const std::string& name, Recipe& recipe) {
             return appendRule(recipe, {.match = name, .precision = schemes::fp32});
         }},
        {"--precision", "NAME=TYPE", "Give this node, operator kind or module its own precision",
         [](const std::string& text, Recipe& recipe) -> Result<void> {
             const std::size_t equals = text.rfind('=');
             if (equals == std::string::npos) return wrongValue("--precision", "NAME=TYPE", text);
             const Format<QuantScheme> format = schemeFormat();
             const Rule rule{text.substr(0, equals), {}, format.parse(text.substr(equals + 1))};
             if (rule.precision) return appendRule(recipe, rule);
             return wrongValue("--precision", format.expected, text.substr(equals + 1));
         }}};
    for (RecipeSetting::Option& option : row.options) option.repeats = true;
    row.print = [](const Recipe& recipe, SettingFlags& flags) {
        for (const auto& [match, delegate, precision] : recipe.rules) {
            if (delegate == false) flags.add("--keep-on-cpu", match);
            if (precision) flags.add("--precision", match + '=' + toString(*precision));
        }
    };
    return row;
}

Result<RemedyRule> readRewrite(const Json& json) {
    LD_TRY(requireKeys(json, {"match", "how"}));
    std::string match;
    std::string how;
    LD_TRY(readMember(json, "match", match));
    LD_TRY(readMember(json, "how", how));
    return RemedyRule{match, LD_TRY(remedyNamed(how))};
}

Json writeRewrite(const RemedyRule& rewrite) {
    return {{"match", rewrite.match}, {"how", toString(rewrite.how)}};
}

RecipeSetting rewritesSetting() {
    RecipeSetting row = formats::stored<Recipe, &Recipe::rewrites>(
        "rewrites", listFormat("rewrite", readRewrite, writeRewrite));
    row.options = {{"--rewrite", "NAME=HOW",
                    "Compute this node, kind or module in another way; see remedies",
                    [](const std::string& text, Recipe& recipe) -> Result<void> {
                        const std::size_t equals = text.find('=');
                        if (equals == 0 || equals == std::string::npos)
                            return wrongValue("--rewrite", "NAME=HOW", text);
                        const Result<RemedyKind> how = remedyNamed(text.substr(equals + 1));
                        if (!how) return Error(how.error()).as(ErrorKind::WrongCall);
                        recipe.rewrites.push_back({text.substr(0, equals), *how});
                        return {};
                    },
                    /*repeats=*/true}};
    row.print = [](const Recipe& recipe, SettingFlags& flags) {
        for (const auto& [match, how] : recipe.rewrites)
            flags.add("--rewrite", fmt::format("{}={}", match, toString(how)));
    };
    return row;
}

RecipeSetting unlessDefault(RecipeSetting row) {
    row.omitsDefault = true;
    return row;
}

template <auto Member, typename T>
RecipeSetting recipeRow(const std::string& key, const std::string& flag, const Format<T>& format,
                        std::string help) {
    return formats::single<Recipe, Member>(key, flag, format, std::move(help));
}

}  // namespace

std::span<const RecipeSetting> recipeSettings() {
    using formats::choice, formats::keyed, formats::number;
    using enum RangeMethod;
    using enum DimOrder;
    static const std::vector<RecipeSetting> table{
        boardSetting(),  // before the target, which overrides its choice
        recipeRow<&Recipe::target>("target", "--target", targetFormat(),
                                   "The chip to build for; see lowerdeck-cli list-targets"),
        keyed<&Recipe::options>("options", "--option", "KEY=VALUE", optionFormat(),
                                "Set an option of the target"),
        maxRamSetting(),
        maxFlashSetting(),
        recipeRow<&Recipe::runtime>("runtime", "--runtime", runtimeFormat(),
                                    "The oldest ExecuTorch to support"),
        recipeRow<&Recipe::precision>("precision", "--quantize", schemeFormat(),
                                      "The precision of nodes with no rule"),
        calibrationSetting(),
        recipeRow<&Recipe::ranges>(
            "ranges", "--ranges",
            choice<RangeMethod>("METHOD", {MinMax, MovingAverage, Percentile, LeastSquares}),
            "How ranges follow from the samples"),
        recipeRow<&Recipe::percentile>(
            "percentile", "--percentile",
            number<double>("P", "a number above 50 and at most 100",
                           [](double percent) { return percent > 50 && percent <= 100; }),
            "Clip each end at this percentile"),
        keyed<&Recipe::clips>("clips", "--clip", "NAME=LOW,HIGH", intervalFormat(),
                              "Give this tensor its own range"),
        formats::stored<Recipe, &Recipe::tuned>("tuned", objectFormat(tunedWeightsFromJson)),
        recipeRow<&Recipe::dimOrder>("dim_order", "--dim-order",
                                     choice<DimOrder>("ORDER", {Contiguous, ChannelsLast}),
                                     "Of 4-D inputs and outputs"),
        recipeRow<&Recipe::integerIo>("integer_io", "--integer-io", formats::toggle(),
                                      "Take and return quantized tensors"),
        rulesSetting(),
        keyed<&Recipe::shapes>("shapes", "--shape", "INPUT=1,3,H,W",
                               formats::plain<Shape>("", "positive sizes with commas between them",
                                                     formats::parsedSizes),
                               "Pin a dynamic input's shape"),
        unlessDefault(methodSetting()),
        unlessDefault(methodsSetting()),
        keyed<&Recipe::metadata>("metadata", "--metadata", "KEY=VALUE", metadatumFormat(),
                                 "Add a constant method"),
        unlessDefault(rewritesSetting()),
        unlessDefault(recipeRow<&Recipe::autoRemedies>(
            "auto_remedies", "--auto-remedies", formats::toggle(),
            "Apply the exact remedies that save time; on unless --no-auto-remedies is given")),
        unlessDefault(recipeRow<&Recipe::repair>(
            "repair", "--repair", formats::toggle(),
            "Repair a build that fails its check; on unless --no-repair is given")),
        unlessDefault(
            recipeRow<&Recipe::acceptLoss>("accept_loss", "--accept-loss", formats::toggle(),
                                           "Write the program even if its check finds it ruined")),
        unlessDefault(
            formats::stored<Recipe, &Recipe::repairs>("repairs", objectFormat(repairsFromJson))),
    };
    return table;
}

}  // namespace lowerdeck
