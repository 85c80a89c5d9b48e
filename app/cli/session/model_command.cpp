#include "app/cli/session/model_command.h"

#include "app/cli/session/tuning.h"
#include "app/workbench/export/intermediates.h"
#include "app/workbench/export/program_files.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/inspect/model_explorer.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck::cli {

Result<void> requireModel(const std::string& location) {
    if (isModelFile(location)) LD_TRY(requireReadableFile(location));
    const FileKind kind = kindOfFile(location);
    if (kind == FileKind::Model) return {};
    if (kind == FileKind::Trace) return fail("'{}' is a trace; open it with inspect", location);
    return fail("'{}' is a finished program, not a model; use run or inspect", location);
}

ModelCommand::ModelCommand(Console& terminal, const std::string& argument, const std::string& help)
    : Command(terminal) {
    if (!argument.empty())
        options.add(argument, values::input(""), source.location, help).required = true;
    addRecipeOptions(options, recipeFlags);
    addTuningOptions(options, tuning);
    addModelOptions(options, source);
    addPreprocessingOptions(options, dataFlags);
    options.add("--intermediates", values::outputFolder("DIR", intermediateEntries()),
                intermediates, "Keep each partition's vendor input and reports here");
    options.add("--model-explorer", values::output("OUT.json"), modelExplorer,
                "Write the partitioned graph for Model Explorer");
}

void ModelCommand::addSamplesOption(const std::string& help) {
    addDataOption(options, dataFlags, help + " (default: the calibration data)");
}

Result<void> ModelCommand::prepare() {
    LD_TRY(requireModel(source.location));
    return Command::prepare();
}

bool ModelCommand::hasModelFlags() const {
    RecipeFlags others = recipeFlags;
    std::erase_if(others.settings.given, [](const auto& given) {
        return isAmong<std::string_view>(given.first,
                                         {"--board", "--max-ram", "--max-flash", "--method"});
    });
    return others != RecipeFlags() || tuning != TuningFlags() ||
           source != ModelSource{source.location} || intermediates;
}

Result<Recipe> ModelCommand::readRecipe() const {
    LD_TRY(checkTuningFlags(tuning));
    Recipe recipe = LD_TRY(recipeOf(recipeFlags, dataFlags));
    // The recipe may have come through a pipe, or have been edited under a watch.
    OverwriteGuard files = guard();
    files.addRecipe("the recipe", recipe);
    if (const auto data = LD_TRY(dataOf(dataFlags))) files.addData("--data", *data);
    LD_TRY(files.check());
    return deployment.suit(std::move(recipe));
}

Result<std::optional<DataSource>> ModelCommand::testData(const Recipe& recipe) {
    std::optional<DataSource> data = LD_TRY(dataOf(dataFlags, recipe));
    if (data != LD_TRY(dataOf(dataFlags)))
        console.tell(note("--data is preprocessed as the recipe's calibration data is"));
    return data;
}

Builder& ModelCommand::builder() {
    if (!builder_)
        builder_ = console.builders ? console.builders(source)
                                    : std::make_shared<Builder>(source, resolveModel);
    return *builder_;
}

Result<BuildPtr> ModelCommand::build(const Recipe& recipe) {
    Result<BuildPtr> result =
        builder().rebuild(LD_TRY(applyTuningFlags(*this, recipe)), console.progress());
    if (!result && result.error().kind == ErrorKind::MissingStatistics)
        return wrongCall("{}; name it with --calibration", result.error().message());
    BuildPtr built = LD_TRY(std::move(result));
    console.tell(built->warnings);
    return built;
}

Result<void> ModelCommand::saveExports(const Build& build) {
    // Saving the same again could wake a watch on that very file, for ever.
    if (const Recipe recipe = recipeToSave(build); recipeFlags.saveAs && saved_ != recipe) {
        LD_TRY(saveRecipe(recipe, *recipeFlags.saveAs));
        saved_ = recipe;
    }
    if (intermediates) LD_TRY(writeIntermediates(build, *intermediates));
    return exportGraph(build.plan);
}

Result<void> ModelCommand::saveExports(const Recipe& recipe) {
    if (!recipeFlags.saveAs && !intermediates && !modelExplorer) return {};
    return saveExports(*LD_TRY(builder().build(recipe, console.progress())));
}

Result<void> ModelCommand::exportGraph(const Plan& plan) const {
    if (!modelExplorer) return {};
    const std::string title = Path(source.location).filename();
    return writeFileAtomically(*modelExplorer, modelExplorerJson(plan, title));
}

Result<BuildPtr> ModelCommand::place(const Recipe& recipe) {
    BuildPtr built = LD_TRY(build(recipe));
    LD_TRY(saveExports(*built));
    return built;
}

Result<BuildPtr> ModelCommand::finish(const BuildPtr& build,
                                      const std::optional<std::stop_token>& stop) {
    Progress progress = console.progress();
    progress.stop = stop.value_or(progress.stop);
    BuildPtr finished = LD_TRY(builder().finishIfInstalled(build, progress));
    if (intermediates && !finished->plan.reports.empty())
        LD_TRY(writeIntermediates(*finished, *intermediates));
    return finished;
}

Result<void> ModelCommand::writeProgram(const Build& build, const Path& path,
                                        const Flag& weightsFile) {
    LD_TRY_IN(fail("'{}' was not written", path), requireUsable(build));
    if (!build.missingTool && weightsFile) return writeWithWeightsFile(build, path, *weightsFile);
    if (!build.missingTool)
        return writeFileAtomically(path, build.program.pieces, Durability::Cached);
    if (intermediates)
        console.tell(note("what the vendor's compiler reads is in '{}'", *intermediates));
    return fail("'{}' was not written", path).because(*build.missingTool);
}

}  // namespace lowerdeck::cli
