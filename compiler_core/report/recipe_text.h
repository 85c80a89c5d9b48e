#pragma once

#include "compiler_core/recipe/recipe.h"
#include "compiler_core/report/text.h"

namespace lowerdeck {
struct Target;
}  // namespace lowerdeck

// How recipes, types and back ends read.

namespace lowerdeck::report {

/// Null if the recipe names one that does not exist.
const Target* targetOf(const Recipe& recipe);
/// Float reads "fp16" on a target that computes it so. `target` may be null.
std::string precisionName(QuantScheme precision, const Target* target);
/// "NHWC" or "NCHW".
std::string_view dimOrderName(DimOrder order);
/// "1×16×28×28"
Text shapeText(const Shape& shape);
/// "1×16×28×28 int8 NHWC"
Text typeText(const TensorType& type);

/// "memory_mode Sram_Only", for each option that the recipe sets.
std::vector<Text> optionTexts(const Recipe& recipe);
/// The recipe's clips, tuned weights, rewrites and rules: "CPU: conv2d_3, relu_3".
std::vector<Text> editTexts(const Recipe& recipe, std::size_t maxNames = SIZE_MAX);
/// "int8 · NHWC · CPU: conv2d_3, relu_3"
Text settingsText(const Recipe& recipe, std::size_t maxNames = SIZE_MAX);
/// The same after the target's title.
Text recipeText(const Recipe& recipe);

/// Of a back end's name in recipes and profiles.
bool isCpu(std::string_view backendName);
Text backendTitle(std::string_view name);

}  // namespace lowerdeck::report
