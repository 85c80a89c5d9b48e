#include "compiler_core/recipe/recipe_json.h"

#include <nlohmann/json.hpp>

#include "compiler_core/base/text.h"
#include "compiler_core/recipe/json_comments.h"
#include "compiler_core/recipe/setting.h"

namespace lowerdeck {
namespace {

constexpr std::string_view formatName = "lowerdeck-recipe";
constexpr int formatVersion = 1;

template <typename Owner>
Result<void> requireKeysOf(std::span<const Setting<Owner>> settings, const Json& json,
                           std::vector<std::string> keys) {
    for (const Setting<Owner>& setting : settings) keys.push_back(setting.key);
    return requireKeys(json, keys);
}

template <typename Owner>
Result<Owner> readSettings(std::span<const Setting<Owner>> settings, const Json& json,
                           const Path& folder, Owner owner) {
    for (const Setting<Owner>& setting : settings) {
        if (memberOf(json, setting.key) != nullptr) LD_TRY(setting.read(json, folder, owner));
    }
    return owner;
}

}  // namespace

std::string hashText(Hash hash) {
    return fmt::format("{:016x}", hash);
}

Result<Hash> readHash(const Json& object, std::string_view key) {
    std::string text;
    LD_TRY(readMember(object, key, text));
    const std::optional<Hash> number = toNumber<Hash>(text, 16);
    if (text.size() != 16 || !number) return fail("\"{}\" must be 16 hexadecimal digits", key);
    return *number;
}

Json toJson(const DataSource& source, const Path& folder) {
    const bool isPath = !source.location.empty() && !isKeyword(source.location);
    std::string location = isPath ? storedPath(source.location, folder) : source.location;
    if (isPath && isKeyword(location)) location.insert(0, "./");
    Json json{{"location", location}};
    for (const Setting<DataSource>& setting : dataSettings()) {
        const Json value = setting.write(source, folder);
        if (value != setting.write({}, folder)) json[setting.key] = value;
    }
    return json;
}

Result<DataSource> dataSourceFromJson(const Json& json, const Path& folder) {
    if (json.is_string()) return dataSourceFromJson(Json{{"location", json}}, folder);
    LD_TRY(requireKeysOf(dataSettings(), json, {"location"}));
    DataSource source;
    LD_TRY(readMember(json, "location", source.location));
    if (source.location.empty()) return fail("it needs a \"location\"");
    if (!isKeyword(source.location)) source.location = resolvedPath(source.location, folder);
    return readSettings(dataSettings(), json, folder, source);
}

/// A copy beside the file that is being written comes before the place that they were read from.
Json toJson(const TunedWeights& tuned, const Path& folder) {
    const Path beside = folder / tunedFileName(tuned.hash);
    const bool copied = pathExists(beside);
    return {{"hash", hashText(tuned.hash)},
            {"file", storedPath(copied ? beside : Path(tuned.file), folder)}};
}

Result<TunedWeights> tunedWeightsFromJson(const Json& json, const Path& folder) {
    LD_TRY(requireKeys(json, {"hash", "file"}));
    TunedWeights tuned{LD_TRY(readHash(json, "hash"))};
    LD_TRY(readMember(json, "file", tuned.file));
    if (tuned.file.empty()) return fail("it needs a \"file\"");
    tuned.file = resolvedPath(tuned.file, folder);
    return tuned;
}

Json toJson(const Recipe& recipe, const Path& folder) {
    Json json{{"format", formatName}, {"version", formatVersion}};
    for (const Setting<Recipe>& setting : recipeSettings()) {
        const Json value = setting.write(recipe, folder);
        if (!setting.omitsDefault || value != setting.write({}, folder)) json[setting.key] = value;
    }
    return json;
}

Result<Recipe> recipeFromJson(const Json& json, const Path& folder) {
    const Result<void> keys = requireKeysOf(recipeSettings(), json, {"format", "version"});
    // Another format or version explains unknown keys, and a misspelt key explains a missing one.
    if (memberOf(json, "format") == nullptr || memberOf(json, "version") == nullptr) LD_TRY(keys);
    LD_TRY(requireFormat(json, formatName, formatVersion));
    LD_TRY(keys);
    return readSettings(recipeSettings(), json, folder, Recipe());
}

Result<Recipe> loadRecipe(const Path& path) {
    // Each edit under --watch asks several times: for the guard, the watcher and the build.
    thread_local std::pair<Path, std::string> latestFile;
    thread_local Recipe latest;
    const auto load = [&]() -> Result<Recipe> {
        std::error_code noFolder;
        std::pair file{std::filesystem::absolute(path, noFolder), LD_TRY(readJsonText(path))};
        if (file == latestFile) return latest;
        latest = LD_TRY(recipeFromJson(LD_TRY(parseJsonOf(path, file.second)), path.parent_path()));
        latestFile = std::move(file);
        return latest;
    };
    return LD_TRY_IN(fail("cannot use the recipe '{}'", path), load());
}

std::string tunedFileName(Hash hash) {
    return hashText(hash) + ".ldweights";
}

Result<void> saveTunedWeights(const Recipe& recipe, const Path& folder) {
    if (recipe.repairs) LD_TRY(saveTunedWeights({.tuned = recipe.repairs->tuned}, folder));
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
    std::error_code absent;  // a pipe or a terminal must not be read
    const Result<std::string> earlier =
        std::filesystem::is_regular_file(path, absent) ? readTextFile(path) : std::string();
    return writeFileAtomically(path, withCommentsOf(earlier ? *earlier : "", json));
}

}  // namespace lowerdeck
