// Stands in for ExecuTorch's examples/nxp/aot_neutron_compile.py.

#include <algorithm>

#include "app/cli/scripts/aten_names.h"
#include "app/cli/scripts/script.h"
#include "compiler_core/inspect/model_explorer.h"

namespace lowerdeck::cli {
namespace {

Result<void> translateData(Script& call) {
    if (call.options.has("--use_random_dataset")) {
        call.settings.add("--calibration", std::string(randomLocation));
        if (const Flag count = call.options.text("--num_random_samples"))
            call.settings.add("--calibration-limit", *count);
    } else if (const Flag path = call.options.text("--dataset_path")) {
        call.settings.addDefault("--calibration", *path);
        if (call.options.has("--test")) call.dataFlags.addDefault("--data", *path);
    }
    if (call.options.has("--test") && !call.dataFlags.has("--data")) {
        return wrongCall("--test needs labelled samples; name them with --dataset_path or --data");
    }
    return {};
}

/// The script trains on the whole data set, with its labels.
Result<void> translateTraining(Script& call) {
    if (!call.options.has("--use_qat")) return {};
    if (!call.settings.has("--quantize") && !call.recipeFlags.file)
        return wrongCall("--use_qat needs -q");
    call.tuning.train = true;
    TrainingOverrides& tuning = call.tuning.training;
    if (!tuning.steps && !tuning.epochs && !tuning.resume) tuning.epochs = 2;
    if (!tuning.loss && !tuning.resume) tuning.loss = TrainingOverrides::Loss::LabelsIfAny;
    if (!tuning.data && !call.options.has("--use_random_dataset"))
        tuning.data = call.options.text("--dataset_path");
    return {};
}

Result<void> translateNxp(Script& call) {
    const Flag visualize = call.options.text("--visualize");
    if (visualize && visualize != "show" && visualize != "store") {
        return wrongCall("--visualize needs show or store, not '{}'", *visualize);
    }
    LD_TRY(call.chooseModel(call.options.text("--model_name").value_or("")));
    const Target& target = *LD_TRY(findTarget(call.settings.text("--target").value_or("imxrt700")));
    if (target.accelerator()->name() != "neutron") {
        return wrongCall("{} has no Neutron NPU", target.title);
    }
    const bool delegate = call.options.has("--delegate");
    call.settings.add("--target", delegate ? target.name : "cpu");
    for (const std::string option :
         {"fetch_constants_to_sram", "dump_kernel_selection_code", "use_profiling"}) {
        if (delegate && call.options.has("--" + option))
            call.settings.add("--option", option + "=true");
    }
    call.translateQuantize("int8");
    call.translateLibrary();
    if (call.options.has("--remove-quant-io-ops")) call.settings.add("--integer-io", "true");
    if (call.options.has("--use_channels_last_dim_order"))
        call.settings.add("--dim-order", "channels-last");
    LD_TRY(translateData(call));
    LD_TRY(translateTraining(call));
    call.output = Path(call.options.text("--output").value_or("")) /
                  fmt::format("{}{}{}.pte", call.name, delegate ? "_nxp_delegate" : "",
                              call.options.has("--use_profiling") ? "_profile" : "");
    return {};
}

/// The script looks for each name within those of its nodes, such as "aten_addmm_default".
Result<void> holdBackOperators(Script& call, Recipe& recipe) {
    for (const std::string& name : call.options.all("--operators_not_to_delegate")) {
        std::string wanted = name;
        if (const std::size_t colons = wanted.find("::"); colons != std::string::npos) {
            wanted.replace(colons, 2, "_");
        }
        std::ranges::replace(wanted, '.', '_');
        const auto model = LD_TRY(call.builder().model(recipe, call.console.progress()));
        const Origins nodes = nodesNamed(*model, [&](std::string atenName) {
            std::ranges::replace(atenName, '.', '_');
            return atenName.find(wanted) != std::string::npos;
        });
        if (nodes.empty()) call.console.tell(warning("the model has no operator '{}'", name));
        holdBack(nodes, recipe);
    }
    return {};
}

Result<void> test(Script& call, const Build& build) {
    const DeployOptions options = LD_TRY(call.deployOptions(build.recipe));
    const Deployable subject{call.source.location, &build};
    const RunResult result = LD_TRY(call.deployment.deploy(subject, options));
    Result<void> verdict;
    if (!result.accuracy->top1) {
        verdict = fail("--test needs labels that fit the model, and '{}' has none",
                       options.data->location);
    }
    LD_TRY(call.deployment.show(subject, result, verdict));
    if (call.console.json) return {};
    constexpr double percent = 100;
    return call.console.print(fmt::format("\nAccuracy of the {}`{}`: {:.6g}\n\n",
                                          quantizesAnything(build.recipe) ? "quantized " : "",
                                          call.name, *result.accuracy->top1 / percent));
}

Path visualizationFile(const Script& call) {
    return call.output.parent_path() / (call.name + "-visualization.json");
}

Result<void> visualize(Script& call, const Build& build) {
    const Path path = visualizationFile(call);
    LD_TRY(writeFileAtomically(path, modelExplorerJson(build.plan, call.name)));
    const std::string text = fmt::format("`model-explorer {}` shows the graph", path.native());
    if (call.options.text("--visualize") == "show") {
        call.console.tell(warning("no browser is opened; {}", text));
    } else {
        call.console.note(text);
    }
    return {};
}

std::map<Path, Bytes> kernelSelections(const Build& build) {
    std::map<Path, Bytes> files;
    for (const auto& [partition, report] : build.plan.reports) {
        if (const auto code = report.files.find("_kernel_selection.c"); code != report.files.end())
            files[fmt::format("_kernel_selection_tag{}.c", partition)] = code->second;
    }
    return files;
}

/// What needs no SDK comes before the program, which does.
Result<void> runNxp(Script& call) {
    Recipe recipe = LD_TRY(call.scriptRecipe());
    LD_TRY(call.prepareOutput());
    if (call.options.has("--delegate")) LD_TRY(holdBackOperators(call, recipe));
    const BuildPtr placed = LD_TRY(call.placeAndDebug(recipe));
    if (call.options.has("--visualize")) LD_TRY(visualize(call, *placed));
    const BuildPtr build = LD_TRY(call.finish(placed));
    if (call.dataFlags.has("--data")) LD_TRY(test(call, *build));
    return call.saveProgram(*build, kernelSelections(*build), call.options.has("--use_profiling"));
}

std::vector<ScriptFlag> nxpFlags() {
    return {{"-m,--model_name", values::input("NAME"),
             "cifar10, mobilenetv2, mlperf_tiny_..., or any model"},
            {"-d,--delegate", {}, "Use the NPU of --target (default imxrt700)"},
            {"-q", {}, "Quantize to int8"},
            {"--quantize", values::text("[TYPE]"), "The same"},
            {"--use_qat", {}, "With -q: train the quantized model for two epochs"},
            {"--use_profiling", {}, "Profile the NPU, and write an origin map"},
            {"-s,--so_library", values::input(), "A library of custom operators"},
            {"--debug", {}, "Print the compiled graph"},
            {"-t,--test", {}, "Print the accuracy, from 0 to 1"},
            {"-r,--remove-quant-io-ops", {}, "Take and return quantized tensors"},
            {"--operators_not_to_delegate", values::text("OP..."),
             "Such as aten::convolution aten::mm"},
            {"--visualize", values::text("show|store"),
             "Write NAME-visualization.json for Model Explorer"},
            {"--use_channels_last_dim_order", {}, "For 4-D inputs and outputs"},
            {"--dump_kernel_selection_code", {}, "Keep the converter's kernel selection"},
            {"--use_random_dataset", {}, "Calibrate on random samples"},
            {"--num_random_samples", values::text("N"), "How many (default 32)"},
            {"--dst,--dataset_path", values::dataSet(),
             "The samples to calibrate and test on; also -dst"},
            {"--fetch_constants_to_sram", {}, "Keep the weights in external memory"},
            {"-o,--output", values::outputFolder("DIR", {}), "Where to write (default: here)"}};
}

struct Nxp : Script {
    explicit Nxp(Console& terminal) : Script(terminal, "", nxpFlags()) {}

    Result<void> prepare() override { return translateNxp(*this); }
    Result<void> run() override { return runNxp(*this); }

    [[nodiscard]] OverwriteGuard guard() const override {
        OverwriteGuard files = options.guard();
        files.addOutput("--output", output, FileContent::Program);
        for (const Path& file : {originMapFile(), visualizationFile(*this)})
            files.addOutput("--output", file, FileContent::Other);
        files.addOutputFolder("--output", output.parent_path() / ".", {"_kernel_selection_tag*.c"});
        return files;
    }
};

}  // namespace

CommandEntry nxpScript() {
    return {"nxp", "Compile for Neutron with the flags of aot_neutron_compile.py", create<Nxp>};
}

}  // namespace lowerdeck::cli
