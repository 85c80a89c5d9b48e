#include "app/gui/launch.h"

#include "app/options/parser.h"
#include "app/options/window_flags.h"
#include "app/workbench/document/project/project_guard.h"
#include "compiler_core/recipe/recipe_json.h"
#include "views/export/report.h"

namespace lowerdeck::gui {
namespace {

Result<Project> projectNamedBy(const ModelSource& model) {
    const bool bringsItsModel = model.location.empty() || isProjectFile(model.location);
    if (!bringsItsModel) return Project{.model = model};
    if (model != ModelSource{.location = model.location}) {
        return wrongCall(
            "--weights, --python and libraries go with a model, not with a project or the sample");
    }
    return model.location.empty() ? sampleProject() : loadProject(model.location);
}

/// `guard` has the files that the flags name.
Result<Launch> launchOf(const WindowFlags& flags, OverwriteGuard guard) {
    Launch launch{.isSample = flags.model.location.empty(),
                  .screenshot = flags.screenshot,
                  .language = flags.language,
                  .grouping = static_cast<views::Grouping>(flags.grouping),
                  .report = flags.report,
                  .deploys = flags.data.has("--data"),
                  .stage = static_cast<views::Stage>(flags.stage),
                  .colouring = static_cast<views::Colouring>(flags.colouring)};
    if (flags.shade) launch.shade = static_cast<views::Shade>(*flags.shade);
    LD_TRY(guard.check());
    LD_TRY(guard.checkDestinations());
    if (flags.report) LD_TRY(views::checkReportName(*flags.report));
    Project& project = launch.project = LD_TRY(projectNamedBy(flags.model));
    if (isProjectFile(flags.model.location)) launch.file = flags.model.location;
    addProject(guard, project, launch.file);  // with the files that flags are about to override
    project.recipe = LD_TRY(recipeOf(flags.recipe, flags.data, project.recipe));
    if (auto data = LD_TRY(dataOf(flags.data, project.recipe))) project.data = std::move(data);
    project.device = flags.device.value_or(project.device);
    project.method = flags.recipe.settings.text("--method").value_or(project.method);
    guard.addRecipe("the recipe", project.recipe);  // which may have come through a pipe
    LD_TRY(guard.check());
    if (flags.recipe.saveAs) LD_TRY(saveRecipe(project.recipe, *flags.recipe.saveAs));
    return launch;
}

}  // namespace

Result<Launch> parseLaunch(std::span<const char* const> arguments) {
    WindowFlags flags;
    Options options;
    bool json = false;
    bool quiet = false;
    if (arguments[0] == std::string_view(reportCommand)) {
        addCommandOptions(options, json, quiet);
        addReportOptions(options, flags);
    } else {
        addWindowOptions(options, flags);
    }
    const Usage usage{"lowerdeck", "A workbench for putting PyTorch models on edge devices."};
    const std::vector<std::string> words(arguments.begin() + 1, arguments.end());
    if (const Flag help = LD_TRY(parseOptions(usage, options, words))) return Launch{.help = *help};
    Launch launch = LD_TRY(launchOf(flags, options.guard()));
    launch.json = json;
    return launch;
}

}  // namespace lowerdeck::gui
