#pragma once

#include "app/options/options.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/recipe/setting.h"

// The flags that both programs share. Add them to a command's options, parse, and then turn them
// into values. A flag that makes no sense is an error of kind WrongCall.

namespace lowerdeck {

struct RecipeFlags {
    Flag file;
    Flag saveAs;
    SettingFlags settings;

    bool operator==(const RecipeFlags&) const = default;
};

/// --data, --data-option, and the flags of `dataSettings`.
using DataFlags = SettingFlags;

/// --weights, --python, --op-library and --kernel-library. The location is the caller's to declare.
void addModelOptions(Options& options, ModelSource& source);
void addKernelOption(Options& options, std::vector<std::string>& libraries);
void addRecipeOptions(Options& options, RecipeFlags& flags);
/// --scale, --mean and the others that apply to the calibration data and to --data alike.
void addPreprocessingOptions(Options& options, DataFlags& flags);
/// --data alone, with help that suits the command.
void addDataOption(Options& options, DataFlags& flags, std::string help);
/// --data, --labels, --masks, --classes and --data-option.
void addDataOptions(Options& options, DataFlags& flags);

/// Whether a setting of `dataSettings` names a file, and so is about --data alone.
bool namesFile(const Setting<DataSource>& setting);

/// The file that --recipe names, or else `base`, with the flags laid over it. It saves nothing.
Result<Recipe> recipeOf(const RecipeFlags& flags, const DataFlags& data, Recipe base = {});

/// Fails on a flag that is wrong whatever the file that --recipe names may come to hold.
Result<void> checkFlagsAlone(const RecipeFlags& flags, const DataFlags& data);

/// What --data names, if anything. Where no flag says otherwise, it is preprocessed as the recipe's
/// calibration data is.
Result<std::optional<DataSource>> dataOf(const DataFlags& flags, const Recipe& recipe = {});

}  // namespace lowerdeck
