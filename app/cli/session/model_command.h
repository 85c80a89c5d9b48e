#pragma once

#include "app/cli/session/deployment.h"
#include "app/options/tuning_flags.h"
#include "app/workbench/models/finished_files.h"

namespace lowerdeck::cli {

inline constexpr const char* modelHelp =
    "A .pt2, .tflite, .onnx or .py file, example:NAME, hf:NAME, timm:NAME or torchvision:NAME";

/// Fails if the file is missing, or is a finished program or a trace.
Result<void> requireModel(const std::string& location);

/// A command that builds a model: its options, and the steps that such commands share.
class ModelCommand : public Command {
public:
    /// `argument` is the positional argument that names the model, if there is one.
    explicit ModelCommand(Console& terminal, const std::string& argument = "MODEL",
                          const std::string& help = modelHelp);

    Result<void> prepare() override;
    /// All that the call reads and writes. Override it for files that no option names.
    [[nodiscard]] virtual OverwriteGuard guard() const { return options.guard(); }
    /// Whether any flag was given that applies to a model alone.
    [[nodiscard]] bool hasModelFlags() const;

    /// What the flags and the recipe file say now. The files that it names pass the guard.
    [[nodiscard]] Result<Recipe> readRecipe() const;
    /// What --data names, preprocessed as the recipe's calibration data is.
    Result<std::optional<DataSource>> testData(const Recipe& recipe);
    Builder& builder();
    /// Makes the next build import the model again.
    void forgetModel() { builder_.reset(); }

    /// Tunes if that was asked for, and compiles with no vendor's tool.
    Result<BuildPtr> build(const Recipe& recipe);
    /// Writes what --save-recipe, --intermediates and --model-explorer ask for.
    Result<void> saveExports(const Build& build);
    /// The same for a recipe that an experiment found.
    Result<void> saveExports(const Recipe& recipe);
    [[nodiscard]] Result<void> exportGraph(const Plan& plan) const;
    /// `build`, and then `saveExports`.
    Result<BuildPtr> place(const Recipe& recipe);
    /// Adds what the vendor's compiler makes, if that is installed, to the build and its exports.
    Result<BuildPtr> finish(const BuildPtr& build, const std::optional<std::stop_token>& stop = {});
    /// Fails, saying what to install, for a build that is not finished.
    Result<void> writeProgram(const Build& build, const Path& path, const Flag& weightsFile = {});

    ModelSource source;
    RecipeFlags recipeFlags;
    TuningFlags tuning;
    DataFlags dataFlags;
    Flag intermediates;
    Flag modelExplorer;
    Deployment deployment{console};

protected:
    /// --data, for a command that can do with the calibration data.
    void addSamplesOption(const std::string& help = "The samples to run");

private:
    std::shared_ptr<Builder> builder_;
    std::optional<Recipe> saved_;
};

}  // namespace lowerdeck::cli
