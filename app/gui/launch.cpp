#include "app/gui/launch.h"

#include <CLI/CLI.hpp>

#include "app/options/flags.h"
#include "app/options/report_command.h"
#include "compiler_core/recipe/recipe_json.h"
#include "views/export/report.h"

namespace lowerdeck::gui {
namespace {

struct Flags {
    ModelSource model;
    RecipeFlags recipe;
    DataFlags data;
    Flag device;
    Flag method;
    Flag screenshot;
    Flag report;
    Flag theme;
    Flag language;
    std::string group = "partition";
    std::string stage = "compiled";
    std::string colour = "placement";
    bool json = false;
};

// In the order of their enumerations.
const std::vector<std::string> groupings{"partition", "module", "none"};
const std::vector<std::string> stages{"exported", "compiled", "delegate"};
const std::vector<std::string> colourings{"placement", "precision", "time",
                                          "error",     "macs",      "memory"};

template <typename Enum>
Enum enumeratorOf(const std::string& name, const std::vector<std::string>& names) {
    return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

void declareReport(CLI::App& program, Flags& flags) {
    program.name(reportCommand);
    program.description(
        "Write a report, the graph or a table of its nodes. With --data it deploys first.");
    program.add_option("FILE", flags.model.location, "A model, a program or a project")->required();
    program.add_option("-o,--output", flags.report, "An .html, .png, .svg, .dot or .csv file")
        ->type_name("OUT")
        ->required();
    program.add_option("--group", flags.group, "The frames in the graph")
        ->check(CLI::IsMember(groupings));
    program.add_option("--stage", flags.stage, "Which graph")->check(CLI::IsMember(stages));
    std::vector<std::string> colours = colourings;
    std::erase(colours, "error");  // `layers` gives those
    program.add_option("--colour,--color", flags.colour, "What the nodes' colour stands for")
        ->check(CLI::IsMember(colours));
    program.add_flag("--json", flags.json, "Print the result as JSON");
    program.add_flag("--quiet")->description("Show no progress and no notes");
}

void declareWindow(CLI::App& program, Flags& flags) {
    program.add_option("FILE", flags.model.location,
                       "A project, model, program or trace; with none, the sample");
    program
        .add_option("--screenshot", flags.screenshot, "Save the window once it is drawn, and exit")
        ->type_name("OUT.png");
}

void declare(CLI::App& program, Flags& flags) {
    program.get_formatter()->column_width(32);
    program.set_version_flag("--version", "lowerdeck " LOWERDECK_VERSION);
    program.add_option("--theme", flags.theme, "The colours")
        ->check(CLI::IsMember({"light", "dark"}));
    program.add_option("--language", flags.language, "en, de or zh_CN")->type_name("CODE");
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
    if (flags.recipe.tuning != TuningFlags()) {
        return fail(
                   "refine or train with lowerdeck-cli compile --save-recipe, and name that recipe "
                   "here")
            .as(ErrorKind::WrongCall);
    }
    Launch launch{.isSample = flags.model.location.empty(),
                  .language = flags.language,
                  .grouping = enumeratorOf<views::Grouping>(flags.group, groupings),
                  .report = flags.report,
                  .deploys = flags.data.location.has_value(),
                  .json = flags.json,
                  .stage = enumeratorOf<views::Stage>(flags.stage, stages),
                  .colouring = enumeratorOf<views::Colouring>(flags.colour, colourings)};
    if (flags.theme)
        launch.shade = flags.theme == "dark" ? views::Shade::Dark : views::Shade::Light;
    if (flags.report) LD_TRY(views::checkReportName(*flags.report));
    std::error_code absent;
    if (flags.report && std::filesystem::equivalent(*flags.report, flags.data.labels, absent))
        return fail("{} and {} both name '{}', which would be overwritten", "--labels", "-o",
                    *flags.report)
            .as(ErrorKind::WrongCall);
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
    arguments[0] == std::string_view(reportCommand) ? declareReport(program, flags)
                                                    : declareWindow(program, flags);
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
