// Stands in for ExecuTorch's examples/nxp/aot_neutron_compile.py.

#include <algorithm>

#include "app/cli/scripts/aten_names.h"
#include "app/cli/scripts/translation.h"
#include "compiler_core/inspect/model_explorer.h"

namespace lowerdeck::cli {
namespace {

Result<void> translateData(Invocation& call) {
    const ScriptArguments& flags = call.scriptArguments;
    if (flags.has("--use_random_dataset")) {
        call.recipe.calibration = std::string(randomLocation);
        if (const Flag count = flags.text("--num_random_samples")) {
            call.recipe.calibrationLimit = count;
        }
    } else if (const Flag path = flags.text("--dataset_path")) {
        if (!call.recipe.calibration) call.recipe.calibration = path;
        if (!call.data.location && flags.has("--test")) call.data.location = path;
    }
    if (flags.has("--test") && !call.data.location) {
        return fail("--test needs labelled samples; name them with --dataset_path or --data")
            .as(ErrorKind::WrongCall);
    }
    return {};
}

/// The script trains on the whole data set, with its labels.
Result<void> translateTraining(Invocation& call) {
    if (!call.scriptArguments.has("--use_qat")) return {};
    if (!call.recipe.quantize && !call.recipe.file)
        return fail("--use_qat needs -q").as(ErrorKind::WrongCall);
    TuningFlags& tuning = call.recipe.tuning;
    tuning.train = true;
    if (!tuning.steps && !tuning.epochs && !tuning.resume) tuning.epochs = "2";
    if (!tuning.loss && !tuning.resume) tuning.loss = "auto";
    if (!tuning.data && !call.scriptArguments.has("--use_random_dataset"))
        tuning.data = call.scriptArguments.text("--dataset_path");
    return {};
}

/// Returns the model's name in files.
Result<std::string> translateNxp(Invocation& call, Console& console) {
    const ScriptArguments& flags = call.scriptArguments;
    const Flag visualize = flags.text("--visualize");
    if (visualize && visualize != "show" && visualize != "store") {
        return fail("--visualize needs show or store, not '{}'", *visualize)
            .as(ErrorKind::WrongCall);
    }
    std::string name = LD_TRY(chooseModel(call, flags.text("--model_name").value_or("")));
    const Target& target = *LD_TRY(findTarget(call.recipe.target.value_or("imxrt700")));
    if (target.accelerator()->name() != "neutron") {
        return fail("{} has no Neutron NPU", target.title).as(ErrorKind::WrongCall);
    }
    const bool delegate = flags.has("--delegate");
    call.recipe.target = delegate ? target.name : "cpu";
    for (const std::string option :
         {"fetch_constants_to_sram", "dump_kernel_selection_code", "use_profiling"}) {
        if (delegate && flags.has("--" + option)) call.recipe.options.push_back(option + "=true");
    }
    translateQuantize(call, "int8");
    translateLibrary(call, console);
    if (flags.has("--remove-quant-io-ops")) call.recipe.integerIo = true;
    if (flags.has("--use_channels_last_dim_order")) call.recipe.dimOrder = "channels-last";
    LD_TRY(translateData(call));
    LD_TRY(translateTraining(call));
    call.output = Path(flags.text("--output").value_or("")) /
                  fmt::format("{}{}{}.pte", name, delegate ? "_nxp_delegate" : "",
                              flags.has("--use_profiling") ? "_profile" : "");
    return name;
}

/// The script looks for each name within those of its nodes, such as "aten_addmm_default".
Result<void> holdBackOperators(Session& session, Recipe& recipe) {
    for (const std::string& name :
         session.call().scriptArguments.all("--operators_not_to_delegate")) {
        std::string wanted = name;
        if (const std::size_t colons = wanted.find("::"); colons != std::string::npos) {
            wanted.replace(colons, 2, "_");
        }
        std::ranges::replace(wanted, '.', '_');
        const auto model = LD_TRY(session.builder().model(recipe, session.progress()));
        const Origins nodes = nodesNamed(*model, [&](std::string spelling) {
            std::ranges::replace(spelling, '.', '_');
            return spelling.find(wanted) != std::string::npos;
        });
        if (nodes.empty()) session.warnOnce(fmt::format("the model has no operator '{}'", name));
        holdBack(nodes, recipe);
    }
    return {};
}

Result<void> test(Session& session, const Build& build, const std::string& name) {
    const Invocation& call = session.call();
    const DeployOptions options = LD_TRY(session.deployOptions(build.recipe));
    const RunResult result = LD_TRY(session.deploy(build, options));
    LD_TRY(session.showRun(call.source.location, &build, options.method, result));
    if (!result.accuracy->top1) {
        return fail("--test needs labels that fit the model, and '{}' has none",
                    options.data->location);
    }
    if (call.json) return {};
    constexpr double percent = 100;
    return session.console().print(fmt::format("\nAccuracy of the {}`{}`: {:.6g}\n\n",
                                               quantizesAnything(build.recipe) ? "quantized " : "",
                                               name, *result.accuracy->top1 / percent));
}

Result<void> visualize(Session& session, const Build& build, const std::string& name) {
    const Path path = Path(session.call().output).replace_filename(name + "-visualization.json");
    LD_TRY(writeFileAtomically(path, modelExplorerJson(build.plan, name)));
    const std::string text = fmt::format("`model-explorer {}` shows the graph", path.native());
    if (session.call().scriptArguments.text("--visualize") == "show") {
        session.console().warn("no browser is opened; " + text);
    } else {
        session.console().note(text);
    }
    return {};
}

Result<void> saveKernelSelections(const Build& build, const Path& folder) {
    for (const auto& [partition, report] : build.plan.reports) {
        const auto code = report.files.find("_kernel_selection.c");
        if (code == report.files.end()) continue;
        const Path path = folder / fmt::format("_kernel_selection_tag{}.c", partition);
        LD_TRY(writeFileAtomically(path, code->second.text()));
    }
    return {};
}

/// What needs no SDK comes before the program, which does.
Result<void> performNxp(Invocation call, Console& console) {
    const std::string name = LD_TRY(translateNxp(call, console));
    const ScriptArguments& flags = call.scriptArguments;
    Recipe recipe = LD_TRY(scriptRecipe(call));
    LD_TRY(prepareOutput(call));
    Session session(call, console);
    if (flags.has("--delegate")) LD_TRY(holdBackOperators(session, recipe));
    const BuildPtr placed = LD_TRY(placeForScript(session, recipe));
    if (flags.has("--visualize")) LD_TRY(visualize(session, *placed, name));
    const BuildPtr build = LD_TRY(session.finish(placed));
    if (flags.has("--test") || call.data.location) LD_TRY(test(session, *build, name));

    LD_TRY(saveProgram(session, *build));
    LD_TRY(saveKernelSelections(*build, Path(call.output).parent_path()));
    return flags.has("--use_profiling") ? saveOriginMap(session, *build) : Result<void>();
}

}  // namespace

Script nxpScript() {
    return {
        .name = "nxp",
        .help = "Compile for Neutron with the flags of aot_neutron_compile.py",
        .flags = {{"-m,--model_name", "NAME",
                   "cifar10, mobilenetv2, mlperf_tiny_..., or any model"},
                  {"-d,--delegate", "", "Use the NPU of --target (default imxrt700)"},
                  {"-q", "", "Quantize to int8"},
                  {"--quantize", "[TYPE]", "The same"},
                  {"--use_qat", "", "With -q: train the quantized model for two epochs"},
                  {"--use_profiling", "", "Profile the NPU, and write an origin map"},
                  {"-s,--so_library", "FILE", "A library of custom operators"},
                  {"--debug", "", "Print the compiled graph"},
                  {"-t,--test", "", "Print the accuracy, from 0 to 1"},
                  {"-r,--remove-quant-io-ops", "", "Take and return quantized tensors"},
                  {"--operators_not_to_delegate", "OP...", "Such as aten::convolution aten::mm"},
                  {"--visualize", "show|store", "Write NAME-visualization.json for Model Explorer"},
                  {"--use_channels_last_dim_order", "", "For 4-D inputs and outputs"},
                  {"--dump_kernel_selection_code", "", "Keep the converter's kernel selection"},
                  {"--use_random_dataset", "", "Calibrate on random samples"},
                  {"--num_random_samples", "N", "How many (default 32)"},
                  {"--dst,--dataset_path", "DATA",
                   "The samples to calibrate and test on; also -dst"},
                  {"--fetch_constants_to_sram", "", "Keep the weights in external memory"},
                  {"-o,--output", "DIR", "Where to write (default: here)"}},
        .perform = performNxp};
}

}  // namespace lowerdeck::cli
