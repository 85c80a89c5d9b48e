#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compiler_core/base/files.h"
#include "compiler_core/recipe/recipe.h"

// Recipes as JSON (see docs/reference/files.md). `folder` is where the file that holds the JSON
// lies: paths are stored relative to it, so that it can move together with its data. In memory they
// are absolute or relative to the working directory.

namespace lowerdeck {

/// 16 hexadecimal digits.
std::string hashText(Hash hash);
Result<Hash> readHash(const nlohmann::ordered_json& object, std::string_view key);

/// With its format name and version.
nlohmann::ordered_json toJson(const Recipe& recipe, const Path& folder);
nlohmann::ordered_json toJson(const DataSource& source, const Path& folder);
nlohmann::ordered_json toJson(const TunedWeights& tuned, const Path& folder);

Result<Recipe> recipeFromJson(const nlohmann::ordered_json& json, const Path& folder);
Result<DataSource> dataSourceFromJson(const nlohmann::ordered_json& json, const Path& folder);
Result<TunedWeights> tunedWeightsFromJson(const nlohmann::ordered_json& json, const Path& folder);

Result<Recipe> loadRecipe(const Path& path);
/// Also saves the tuned weights that it names, and keeps the comments of a file that it replaces.
Result<void> saveRecipe(const Recipe& recipe, const Path& path);

/// "0123456789abcdef.ldweights"
std::string tunedFileName(Hash hash);
/// Copies the tuned weights that the recipe names, if any, into `folder`. Call it before `toJson`,
/// which then names the copy.
Result<void> saveTunedWeights(const Recipe& recipe, const Path& folder);

}  // namespace lowerdeck
