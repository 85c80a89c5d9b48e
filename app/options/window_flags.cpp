#include "app/options/window_flags.h"

namespace lowerdeck {
namespace {

void addProjectOptions(Options& options, WindowFlags& flags) {
    options.addChoice("--theme", {"light", "dark"}, storeIn(flags.shade), "The colours");
    options.add("--language", values::text("CODE"), flags.language, "en, de or zh_CN");
    options.add("--device", values::device("NAME"), flags.device, "Where Deploy runs");
    addModelOptions(options, flags.model);
    addRecipeOptions(options, flags.recipe);
    addDataOptions(options, flags.data);
    addPreprocessingOptions(options, flags.data);
}

}  // namespace

void addWindowOptions(Options& options, WindowFlags& flags) {
    options.add("FILE", values::input(""), flags.model.location,
                "A project, model, program or trace; with none, the sample");
    options.add("--screenshot", values::output("OUT.png", FileContent::Image), flags.screenshot,
                "Save the window once it is drawn, and exit");
    addProjectOptions(options, flags);
}

void addReportOptions(Options& options, WindowFlags& flags) {
    options.add("FILE", values::input(""), flags.model.location, "A model, a program or a project")
        .required = true;
    options
        .add("-o,--output", values::output("OUT", FileContent::Image), flags.report,
             "An .html, .png, .svg, .dot or .csv file. With --data it deploys first")
        .required = true;
    options.addChoice("--group", {"partition", "module", "none"}, storeIn(flags.grouping),
                      "The frames in the graph");
    options.addChoice("--stage", {"exported", "compiled", "delegate"}, storeIn(flags.stage),
                      "Which graph");
    const auto storeColouring = [&flags](std::size_t index) {
        constexpr std::size_t byError = 3;  // no choice here, since `layers` gives the errors
        flags.colouring = index < byError ? index : index + 1;
    };
    options.addChoice("--color,--colour", {"placement", "precision", "time", "macs", "memory"},
                      storeColouring, "What the nodes' colour stands for");
    addProjectOptions(options, flags);
}

}  // namespace lowerdeck
