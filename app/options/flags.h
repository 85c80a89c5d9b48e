#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/workbench/models/model_source.h"
#include "compiler_core/recipe/recipe.h"

// The flags that both programs share. Declare them on a CLI11 command, parse, and then turn them
// into values. A flag that makes no sense is an error of kind WrongCall.

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own
class App;
}  // namespace CLI

namespace lowerdeck {

/// A flag's text, if it was given.
using Flag = std::optional<std::string>;

/// What is to be done once, before the recipe is compiled.
struct TuningFlags {
    bool refine = false;
    bool train = false;
    bool resume = false;
    bool discard = false;
    Flag promote;
    Flag data;
    Flag labels;
    Flag loss;
    Flag steps;
    Flag epochs;
    Flag batch;
    Flag rate;
    Flag seed;
    Flag curve;

    bool operator==(const TuningFlags&) const = default;
};

struct RecipeFlags {
    Flag file;
    Flag saveAs;
    Flag target;
    Flag runtime;
    Flag quantize;
    Flag calibration;
    Flag calibrationLimit;
    Flag dimOrder;
    std::optional<bool> integerIo;
    std::vector<std::string> keepOnCpu;
    std::vector<std::string> precisions;  // "NAME=P", from --precision and --keep-float in order
    std::vector<std::string> options;
    std::vector<std::string> shapes;
    std::vector<std::string> metadata;
    Flag ranges;
    Flag percentile;
    std::vector<std::string> clips;
    TuningFlags tuning;
    std::vector<std::string> rewrites;  // "NAME=HOW"

    bool operator==(const RecipeFlags&) const = default;
};

struct DataFlags {
    // These apply to the calibration data and to --data alike.
    Flag scale;
    Flag mean;
    Flag std;
    Flag resize;
    Flag crop;
    Flag interpolation;
    Flag layout;
    Flag seed;
    /// Limits --data, or the calibration data where there is no --data.
    Flag limit;

    Flag location;
    std::string labels;
    std::string masks;
    std::string classes;
};

/// --weights, --python, --op-library and --kernel-library. The location is the caller's to declare.
void declareModelFlags(CLI::App& command, ModelSource& source);
void declareKernelFlag(CLI::App& command, std::vector<std::string>& libraries);
void declareRecipeFlags(CLI::App& command, RecipeFlags& flags);
/// --scale, --mean and the others that say how any samples are read.
void declarePreprocessingFlags(CLI::App& command, DataFlags& flags);
/// --data, --labels, --masks and --classes.
void declareDataFlags(CLI::App& command, DataFlags& flags);

/// The file that --recipe names, or else `base`, with the flags laid over it. It saves nothing.
Result<Recipe> recipeOf(const RecipeFlags& flags, const DataFlags& data, Recipe base = {});

/// Fails on a flag that is wrong whatever the file that --recipe names may come to hold.
Result<void> checkFlagsAlone(const RecipeFlags& flags, const DataFlags& data);

/// What --data names, if anything. Where no flag says otherwise, it is preprocessed as the recipe's
/// calibration data is.
Result<std::optional<DataSource>> dataOf(const DataFlags& flags, const Recipe& recipe = {});

}  // namespace lowerdeck
