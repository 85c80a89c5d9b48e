#include "app/gui/launch.h"

#include <CLI/CLI.hpp>

#include "app/options/flags.h"
#include "compiler_core/recipe_json.h"

namespace lowerdeck::gui {
namespace {

struct Flags {
    ModelSource model;
    RecipeFlags recipe;
    DataFlags data;
    Flag device;
    Flag method;
    Flag screenshot;
};

void declare(CLI::App& program, Flags& flags) {
    program.get_formatter()->column_width(32);
    program.set_version_flag("--version", "lowerdeck " LOWERDECK_VERSION);
    program.add_option("FILE", flags.model.location,
                       "A project, model, program or trace; with none, the sample");
    program
        .add_option("--screenshot", flags.screenshot, "Save the window once it is drawn, and exit")
        ->type_name("OUT.png");
    program.add_option("--device", flags.device, "Where Deploy runs")->type_name("NAME");
    program.add_option("--method", flags.method, "The method of a .pte to show")->type_name("NAME");
    declareModelFlags(program, flags.model);
    declareRecipeFlags(program, flags.recipe);
    declareDataFlags(program, flags.data);
    declarePreprocessingFlags(program, flags.data);
}

Result<Project> projectNamedBy(const ModelSource& model) {
    const bool bringsItsModel = model.location.empty() || isProjectFile(model.location);
    if (!bringsItsModel) return Project{.model = model};
    if (model != ModelSource{.location = model.location}) {
        return fail(
                   "--weights, --python and libraries go with a model, not with a project or the "
                   "sample")
            .as(ErrorKind::WrongCall);
    }
    return model.location.empty() ? sampleProject() : loadProject(model.location);
}

Result<Launch> launchOf(const Flags& flags) {
    Launch launch;
    Project& project = launch.project = LD_TRY(projectNamedBy(flags.model));
    if (isProjectFile(flags.model.location)) launch.file = flags.model.location;
    if (flags.screenshot) launch.screenshot = *flags.screenshot;
    project.recipe = LD_TRY(recipeOf(flags.recipe, flags.data, project.recipe));
    if (auto data = LD_TRY(dataOf(flags.data, project.recipe))) project.data = std::move(data);
    project.device = flags.device.value_or(project.device);
    project.method = flags.method.value_or(project.method);
    if (flags.recipe.saveAs) LD_TRY(saveRecipe(project.recipe, *flags.recipe.saveAs));
    return launch;
}

}  // namespace

Result<Launch> parseLaunch(std::span<const char* const> arguments) {
    Flags flags;
    CLI::App program("A workbench for putting PyTorch models on edge devices.", "lowerdeck");
    declare(program, flags);
    try {
        program.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::CallForHelp&) {
        return Launch{.help = program.help()};
    } catch (const CLI::CallForVersion& version) {
        return Launch{.help = std::string(version.what()) + '\n'};
    } catch (const CLI::ParseError& error) {
        return fail("{}; see --help", error.what()).as(ErrorKind::WrongCall);
    }
    return launchOf(flags);
}

}  // namespace lowerdeck::gui
