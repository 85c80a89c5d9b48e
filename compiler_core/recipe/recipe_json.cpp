#include "compiler_core/recipe/recipe_json.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

constexpr std::string_view formatName = "lowerdeck-recipe";
constexpr int formatVersion = 1;

/// The files beside the data that a source may name.
constexpr std::array companions{std::pair{"labels", &DataSource::labels},
                                std::pair{"masks", &DataSource::masks},
                                std::pair{"classes", &DataSource::classes}};

template <typename Enum>
Result<void> readChoice(const Json& json, std::string_view key, std::optional<Enum>& value,
                        std::initializer_list<Enum> choices) {
    std::optional<std::string> name;
    LD_TRY(readMember(json, key, name));
    if (!name) return {};
    std::vector<std::string> names;
    for (const Enum choice : choices) {
        if (names.emplace_back(toString(choice)) != lowered(trimmed(*name))) continue;
        value = choice;
        return {};
    }
    return fail("\"{}\" must be {}, not '{}'", key, joined(names, " or "), *name);
}

template <typename Enum>
Result<void> readChoice(const Json& json, std::string_view key, Enum& value,
                        std::initializer_list<Enum> choices) {
    std::optional<Enum> chosen;
    LD_TRY(readChoice(json, key, chosen, choices));
    value = chosen.value_or(value);
    return {};
}

Result<void> readPrecision(const Json& json, std::optional<QuantScheme>& precision) {
    std::optional<std::string> name;
    LD_TRY(readMember(json, "precision", name));
    if (!name) return {};
    precision = schemeNamed(*name);
    if (precision) return {};
    return fail("\"precision\" must be float, int8, int16, 16a4w or 16a16w, not '{}'", *name);
}

Result<Preprocessing> preprocessingOf(const Json& json) {
    Preprocessing steps;
    LD_TRY(readMember(json, "scale", steps.scale));
    LD_TRY(readMember(json, "mean", steps.mean));
    LD_TRY(readMember(json, "std", steps.std));
    LD_TRY(readMember(json, "resize", steps.resize));
    LD_TRY(readMember(json, "crop", steps.crop));
    LD_TRY(readChoice(json, "interpolation", steps.interpolation,
                      {Interpolation::Bilinear, Interpolation::Bicubic, Interpolation::Nearest}));
    return steps;
}

Result<Rule> ruleOf(const Json& json) {
    LD_TRY(requireKeys(json, {"match", "delegate", "precision"}));
    Rule rule;
    LD_TRY(readMember(json, "match", rule.match));
    LD_TRY(readMember(json, "delegate", rule.delegate));
    LD_TRY(readPrecision(json, rule.precision));
    if (rule.match.empty()) return fail("it needs a \"match\"");
    return rule;
}

Result<std::vector<Rule>> rulesOf(const Json& json) {
    if (!json.is_array()) return fail("\"rules\" must be a list");
    std::vector<Rule> rules;
    for (const Json& item : json) {
        Result<Rule> rule = ruleOf(item);
        if (!rule) return fail("in rule {}", rules.size() + 1).because(rule.error());
        rules.push_back(*std::move(rule));
    }
    return rules;
}

Result<std::vector<RemedyRule>> rewritesOf(const Json& json) {
    if (!json.is_array()) return fail("\"rewrites\" must be a list");
    std::vector<RemedyRule> rewrites;
    for (const Json& item : json) {
        LD_TRY(requireKeys(item, {"match", "how"}));
        RemedyRule& rewrite = rewrites.emplace_back();
        std::string how;
        LD_TRY(readMember(item, "match", rewrite.match));
        LD_TRY(readMember(item, "how", how));
        rewrite.how = LD_TRY(remedyNamed(how));
    }
    return rewrites;
}

Result<void> readValue(const Json& object, const std::string& key, Shape& shape) {
    return readMember(object, key, shape);
}

Result<void> readValue(const Json& object, const std::string& key, Metadatum& value) {
    const Json& json = object[key];
    if (json.is_boolean()) return readMember(object, key, value.emplace<bool>());
    if (json.is_number_integer()) return readMember(object, key, value.emplace<std::int64_t>());
    if (json.is_number()) return readMember(object, key, value.emplace<double>());
    if (json.is_string()) return readMember(object, key, value.emplace<std::string>());
    return fail("\"{}\" must be a number, text, true or false", key);
}

/// An option is text, but people write a switch or a number without quotes.
Result<void> readValue(const Json& object, const std::string& key, std::string& option) {
    const Json& json = object[key];
    if (!json.is_boolean() && !json.is_number()) return readMember(object, key, option);
    option = json.dump();
    return {};
}

Result<void> readValue(const Json& object, const std::string& key, Interval& range) {
    std::vector<double> ends;
    LD_TRY(readMember(object, key, ends));
    if (ends.size() == 2) range = {static_cast<float>(ends[0]), static_cast<float>(ends[1])};
    if (std::isfinite(range.high - range.low) && range.low < range.high) return {};
    return fail("\"{}\" must be two numbers, the lower one first", key);
}

template <typename Value>
Result<void> readMap(const Json& json, std::string_view key, std::map<std::string, Value>& map) {
    const Json* object = memberOf(json, key);
    if (object == nullptr) return {};
    if (!object->is_object()) return fail("\"{}\" must be an object", key);
    for (const auto& item : object->items()) {
        const Result<void> read = readValue(*object, item.key(), map[item.key()]);
        if (!read) return fail("in \"{}\"", key).because(read.error());
    }
    return {};
}

Result<TunedWeights> tunedWeightsOf(const Json& json, const Path& folder) {
    LD_TRY(requireKeys(json, {"hash", "file"}));
    TunedWeights tuned;
    std::string hash;
    LD_TRY(readMember(json, "hash", hash));
    LD_TRY(readMember(json, "file", tuned.file));
    const char* end = hash.data() + hash.size();
    if (hash.size() != 16 || std::from_chars(hash.data(), end, tuned.hash, 16).ptr != end)
        return fail("\"hash\" must be 16 hexadecimal digits");
    if (tuned.file.empty()) return fail("it needs a \"file\"");
    tuned.file = resolvedPath(tuned.file, folder);
    return tuned;
}

/// A copy beside the file that is being written comes before the place that they were read from.
Json toJson(const TunedWeights& tuned, const Path& folder) {
    const Path beside = folder / tunedFileName(tuned.hash);
    std::error_code unreadable;
    const bool copied = std::filesystem::exists(beside, unreadable);
    return {{"hash", fmt::format("{:016x}", tuned.hash)},
            {"file", storedPath(copied ? beside : Path(tuned.file), folder)}};
}

Result<void> readQuantization(const Json& json, const Path& folder, Recipe& recipe) {
    using enum RangeMethod;
    LD_TRY(readChoice(json, "ranges", recipe.ranges,
                      {MinMax, MovingAverage, Percentile, LeastSquares}));
    LD_TRY(readMember(json, "percentile", recipe.percentile));
    if (recipe.percentile <= 50 || recipe.percentile > 100)
        return fail("\"percentile\" must be above 50 and at most 100");
    LD_TRY(readMap(json, "clips", recipe.clips));
    if (const Json* member = memberOf(json, "tuned")) {
        Result<TunedWeights> tuned = tunedWeightsOf(*member, folder);
        if (!tuned) return fail("in \"tuned\"").because(tuned.error());
        recipe.tuned = *std::move(tuned);
    }
    return {};
}

bool isKeyword(std::string_view location) {
    return location == randomLocation || location == exampleLocation;
}

}  // namespace

Json toJson(const DataSource& source, const Path& folder) {
    const bool isPath = !source.location.empty() && !isKeyword(source.location);
    std::string location = isPath ? storedPath(source.location, folder) : source.location;
    if (isPath && isKeyword(location)) location.insert(0, "./");
    Json json{{"location", location}};
    const Preprocessing& steps = source.preprocessing;
    if (steps.scale != 1) json["scale"] = steps.scale;
    if (!steps.mean.empty()) json["mean"] = steps.mean;
    if (!steps.std.empty()) json["std"] = steps.std;
    if (!steps.resize.empty()) json["resize"] = steps.resize;
    if (!steps.crop.empty()) json["crop"] = steps.crop;
    if (steps.interpolation) json["interpolation"] = toString(*steps.interpolation);
    if (source.layout != DataLayout::Auto) json["layout"] = toString(source.layout);
    if (source.limit) json["limit"] = *source.limit;
    if (source.seed) json["seed"] = *source.seed;
    for (const auto& [key, field] : companions) {
        if (!(source.*field).empty()) json[key] = storedPath(source.*field, folder);
    }
    return json;
}

Result<DataSource> dataSourceFromJson(const Json& json, const Path& folder) {
    if (json.is_string()) return dataSourceFromJson(Json{{"location", json}}, folder);
    LD_TRY(requireKeys(json, {"location", "scale", "mean", "std", "resize", "crop", "interpolation",
                              "layout", "limit", "seed", "labels", "masks", "classes"}));
    DataSource source;
    LD_TRY(readMember(json, "location", source.location));
    if (source.location.empty()) return fail("it needs a \"location\"");
    if (!isKeyword(source.location)) source.location = resolvedPath(source.location, folder);
    source.preprocessing = LD_TRY(preprocessingOf(json));
    LD_TRY(readChoice(json, "layout", source.layout,
                      {DataLayout::Auto, DataLayout::Nchw, DataLayout::Nhwc}));
    LD_TRY(readMember(json, "limit", source.limit));
    if (source.limit.value_or(1) < 1) return fail("\"limit\" must be at least 1");
    if (const Json* seed = memberOf(json, "seed")) {
        if (!seed->is_number_unsigned()) return fail("\"seed\" must be a whole number from 0 up");
        source.seed = seed->get<std::uint64_t>();
    }
    for (const auto& [key, field] : companions) {
        LD_TRY(readMember(json, key, source.*field));
        if (!(source.*field).empty()) source.*field = resolvedPath(source.*field, folder);
    }
    return source;
}

Json toJson(const Recipe& recipe, const Path& folder) {
    Json rules = Json::array();
    for (const Rule& rule : recipe.rules) {
        Json& added = rules.emplace_back(Json{{"match", rule.match}});
        if (rule.delegate) added["delegate"] = *rule.delegate;
        if (rule.precision) added["precision"] = toString(*rule.precision);
    }
    Json rewrites = Json::array();
    for (const auto& [match, how] : recipe.rewrites)
        rewrites.push_back({{"match", match}, {"how", toString(how)}});
    Json metadata = Json::object();
    for (const auto& [key, value] : recipe.metadata) {
        metadata[key] = std::visit([](const auto& item) { return Json(item); }, value);
    }
    Json clips = Json::object();
    for (const auto& [name, range] : recipe.clips) clips[name] = {range.low, range.high};
    Json json{{"format", formatName},
              {"version", formatVersion},
              {"target", recipe.target},
              {"options", recipe.options},
              {"runtime", recipe.runtime},
              {"precision", toString(recipe.precision)},
              {"calibration", recipe.calibration ? toJson(*recipe.calibration, folder) : Json()},
              {"ranges", toString(recipe.ranges)},
              {"percentile", recipe.percentile},
              {"clips", clips},
              {"tuned", recipe.tuned ? toJson(*recipe.tuned, folder) : Json()},
              {"dim_order", toString(recipe.dimOrder)},
              {"integer_io", recipe.integerIo},
              {"rules", rules},
              {"shapes", recipe.shapes},
              {"metadata", metadata}};
    if (!rewrites.empty()) json["rewrites"] = rewrites;
    return json;
}

Result<Recipe> recipeFromJson(const Json& json, const Path& folder) {
    const Result<void> keys =
        requireKeys(json, {"format", "version", "target", "options", "runtime", "precision",
                           "calibration", "ranges", "percentile", "clips", "tuned", "dim_order",
                           "integer_io", "rules", "rewrites", "shapes", "metadata"});
    // Another format or version explains unknown keys, and a misspelt key explains a missing one.
    if (memberOf(json, "format") == nullptr || memberOf(json, "version") == nullptr) LD_TRY(keys);
    LD_TRY(requireFormat(json, formatName, formatVersion));
    LD_TRY(keys);

    Recipe recipe;
    LD_TRY(readMember(json, "target", recipe.target));
    recipe.target = lowered(trimmed(recipe.target));
    LD_TRY(readMember(json, "runtime", recipe.runtime));
    std::optional<QuantScheme> precision;
    LD_TRY(readPrecision(json, precision));
    recipe.precision = precision.value_or(schemes::fp32);
    LD_TRY(readChoice(json, "dim_order", recipe.dimOrder,
                      {DimOrder::Contiguous, DimOrder::ChannelsLast}));
    LD_TRY(readMember(json, "integer_io", recipe.integerIo));
    if (const Json* calibration = memberOf(json, "calibration")) {
        Result<DataSource> source = dataSourceFromJson(*calibration, folder);
        if (!source) return fail("in \"calibration\"").because(source.error());
        recipe.calibration = *std::move(source);
    }
    if (const Json* rules = memberOf(json, "rules")) recipe.rules = LD_TRY(rulesOf(*rules));
    if (const Json* rewrites = memberOf(json, "rewrites"))
        recipe.rewrites = LD_TRY(rewritesOf(*rewrites));
    LD_TRY(readQuantization(json, folder, recipe));
    LD_TRY(readMap(json, "options", recipe.options));
    LD_TRY(readMap(json, "shapes", recipe.shapes));
    LD_TRY(readMap(json, "metadata", recipe.metadata));
    return recipe;
}

Result<Recipe> loadRecipe(const Path& path) {
    Result<Recipe> recipe = recipeFromJson(LD_TRY(readJsonFile(path)), path.parent_path());
    if (!recipe) return fail("cannot use the recipe '{}'", path).because(recipe.error());
    return recipe;
}

std::string tunedFileName(Hash hash) {
    return fmt::format("{:016x}.ldweights", hash);
}

Result<void> saveTunedWeights(const Recipe& recipe, const Path& folder) {
    if (!recipe.tuned) return {};
    const Path copy = folder / tunedFileName(recipe.tuned->hash);
    const auto isIntact = [&](const Result<Bytes>& bytes) {
        return bytes && hashBytes(bytes->span()) == recipe.tuned->hash;
    };
    if (isIntact(readFile(copy))) return {};
    const Result<Bytes> bytes = readFile(recipe.tuned->file);
    if (!bytes) return fail("cannot save the tuned weights").because(bytes.error());
    if (!isIntact(bytes))
        return fail("'{}' no longer holds the recipe's tuned weights", recipe.tuned->file);
    return writeFileAtomically(copy, std::span(&*bytes, 1));
}

Result<void> saveRecipe(const Recipe& recipe, const Path& path) {
    LD_TRY(saveTunedWeights(recipe, path.parent_path()));
    const Json json = toJson(recipe, path.parent_path());
    if (Json::parse(jsonText(json)) != json) {
        return fail(
            "cannot write '{}': JSON cannot hold a name that is not UTF-8, or a number that "
            "is not finite",
            path);
    }
    return writeJsonFile(path, json);
}

}  // namespace lowerdeck
