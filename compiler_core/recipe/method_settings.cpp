#include "compiler_core/recipe/method_settings.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include "compiler_core/base/json_file.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/recipe/value_format.h"

namespace lowerdeck {

namespace {

using Methods = std::map<std::string, MethodSettings>;

/// A method's keys have the form that they have in a recipe.
Result<MethodSettings> methodFromJson(const Json& json, const Path& folder) {
    LD_TRY(requireKeys(json, {"calibration", "shapes", "model"}));
    std::string model;
    LD_TRY(readMember(json, "model", model));
    if (!model.empty()) model = resolvedPath(model, folder);
    Json whole = toJson(Recipe(), folder);
    whole.update(json);
    whole.erase("model");
    Recipe read = LD_TRY(recipeFromJson(whole, folder));
    return MethodSettings{std::move(read.calibration), std::move(read.shapes), model};
}

Result<void> readMethods(const Json& object, const std::string& key, const Path& folder,
                         Methods& methods) {
    if (!object[key].is_object()) return fail("\"{}\" must be an object", key);
    for (const auto& entry : object[key].items())
        methods[entry.key()] = LD_TRY_IN(fail("in the method '{}'", entry.key()),
                                         methodFromJson(entry.value(), folder));
    return {};
}

Json writeMethods(const Methods& methods, const Path& folder) {
    Json json = Json::object();
    for (const auto& [name, own] : methods) {
        const Json whole =
            toJson(Recipe{.calibration = own.calibration, .shapes = own.shapes}, folder);
        json[name] = {{"calibration", whole.at("calibration")}, {"shapes", whole.at("shapes")}};
        if (!own.model.empty()) json[name]["model"] = storedPath(own.model, folder);
    }
    return json;
}

Result<void> setMethodCalibration(const std::string& text, Recipe& recipe) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == text.size())
        return wrongValue("--method-calibration", "METHOD=DATA", text);
    std::optional<DataSource>& own = recipe.methods[text.substr(0, equals)].calibration;
    const DataSource earlier = own.value_or(recipe.calibration.value_or(DataSource()));
    own = {text.substr(equals + 1), earlier.preprocessing, earlier.limit};
    return {};
}

Result<void> setMethodModel(const std::string& text, Recipe& recipe) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == text.size())
        return wrongValue("--method-model", "METHOD=FILE.pt2", text);
    recipe.methods[text.substr(0, equals)].model = text.substr(equals + 1);
    return {};
}

Result<void> setMethodShape(const std::string& text, Recipe& recipe) {
    const std::size_t colon = text.find(':');
    const std::size_t equals = text.find('=', colon);
    const std::optional<Shape> shape =
        equals == std::string::npos ? std::nullopt : formats::parsedSizes(text.substr(equals + 1));
    if (colon == 0 || !shape) return wrongValue("--method-shape", "METHOD:INPUT=1,3,H,W", text);
    recipe.methods[text.substr(0, colon)].shapes[text.substr(colon + 1, equals - colon - 1)] =
        *shape;
    return {};
}

}  // namespace

Setting<Recipe> methodSetting() {
    const auto asItIs = [](std::string_view text) { return std::optional<std::string>(text); };
    return formats::single<Recipe, &Recipe::method>(
        "method", "--method", formats::plain<std::string>("NAME", "a name", asItIs),
        "Of several methods, the one to show, run and tune");
}

Setting<Recipe> methodsSetting() {
    Setting<Recipe> row = formats::stored<Recipe, &Recipe::methods>(
        "methods", Format<Methods>{.read = readMethods, .write = writeMethods});
    row.options = {
        {"--method-calibration", "METHOD=DATA", "Give this method samples of its own",
         setMethodCalibration, /*repeats=*/true},
        {"--method-model", "METHOD=FILE.pt2", "Add another model as a method", setMethodModel,
         /*repeats=*/true},
        {"--method-shape", "METHOD:INPUT=1,3,H,W",
         "Add a method for another shape of a dynamic input", setMethodShape, /*repeats=*/true}};
    row.print = [](const Recipe& recipe, SettingFlags& flags) {
        for (const auto& [name, own] : recipe.methods) {
            if (!own.model.empty()) flags.add("--method-model", name + '=' + own.model);
            if (own.calibration)
                flags.add("--method-calibration", name + '=' + own.calibration->location);
            for (const auto& [input, shape] : own.shapes)
                flags.add("--method-shape",
                          fmt::format("{}:{}={}", name, input, fmt::join(shape, ",")));
        }
    };
    return row;
}

}  // namespace lowerdeck
