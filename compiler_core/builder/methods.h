#pragma once

#include "compiler_core/builder/build.h"

namespace lowerdeck {

/// An archive's programs; or its only one, and then the methods that the recipe adds for other
/// shapes.
std::vector<std::string> methodNames(const std::vector<std::string>& programs,
                                     const Recipe& recipe);

/// The part of a recipe that concerns one of several methods. Its rules, rewrites, clips and tuned
/// weights go to each model that they fit. Fails if one of them fits none.
Result<std::vector<Recipe>> recipesOfMethods(const Recipe& recipe,
                                             std::span<const std::shared_ptr<const Model>> models);

/// The names of the buffers that one of `models` writes, and `model` does not.
std::vector<std::string> writtenOnlyByOthers(const Model& model,
                                             std::span<const std::shared_ptr<const Model>> models);

/// `shown`, with a program that holds the other methods too.
Result<BuildPtr> joinMethods(const Build& shown, std::vector<BuildPtr> others,
                             const Recipe& requested);

/// An error as one that concerns this method.
Error inMethod(const std::string& name, Error error);

}  // namespace lowerdeck
