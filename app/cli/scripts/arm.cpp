// Stands in for ExecuTorch's aot_arm_compiler.py.

#include <algorithm>

#include "app/cli/scripts/arm_evaluation.h"
#include "app/workbench/export/bundle.h"
#include "app/workbench/export/intermediates.h"
#include "app/workbench/export/origin_map.h"
#include "compiler_core/base/staged_folder.h"
#include "compiler_core/base/text.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/report/build_reports.h"
#include "compiler_core/targets/families.h"

namespace lowerdeck::cli {
namespace {

constexpr std::string_view stockConfig = "Arm/vela.ini";

/// The script's name for a target, in our terms.
struct ArmTarget {
    std::string name;
    bool runsFloat = false;
    bool runsIntegers = true;
    std::string_view precision = "int8";  // that -q means
};

/// "TOSA", "TOSA-1.0+INT+int16", "TOSA-1.0+FP", or the profiles' older names BI and MI.
Result<ArmTarget> tosaTarget(const std::string& given) {
    const std::string text = lowered(given);
    const std::vector<std::string_view> parts = split(text, '+');
    ArmTarget target{.name = "tosa", .runsIntegers = parts.size() == 1};
    for (const std::string_view part : std::span(parts).subspan(1)) {
        if (part == "int" || part == "bi") {
            target.runsIntegers = true;
        } else if (part == "fp" || part == "mi") {
            target.runsFloat = true;
        } else if (part == "int16") {
            target.precision = "int16";
        } else {
            return fail("TOSA has no profile or extension '{}' here", part);
        }
    }
    if (parts[0] == "tosa" || parts[0] == "tosa-1.0") return target;
    return fail("Lowerdeck writes TOSA 1.0, not '{}'", given);
}

Result<ArmTarget> armTarget(const std::string& given) {
    const std::string name = lowered(given);
    if (name.starts_with("tosa")) return tosaTarget(given);
    if (name.starts_with("ethos-u") || name.starts_with("cortex-m"))
        return ArmTarget{LD_TRY(findTarget(name))->name};
    return fail("the target must be an Ethos-U, a Cortex-M or TOSA, not '{}'", given);
}

std::string inQuotes(const std::string& word) {
    const char quote = word.find('"') == std::string::npos ? '"' : '\'';
    return quote + word + quote;
}

/// A board's own file has names that our options do not list, so those go straight to Vela.
Result<void> applyVela(const Script& call, Recipe& recipe) {
    if (!recipe.target.starts_with("ethos-u")) return {};
    const std::string config = call.options.text("--config").value_or(std::string(stockConfig));
    const std::string extra = optionOf(recipe, "vela_flags");
    std::error_code absent;
    const Path file = std::filesystem::canonical(config, absent);
    std::string words = "--config=" + inQuotes(absent ? config : file.native());

    for (const auto& [option, velaFlag] :
         {std::pair<std::string, std::string>{"system_config", "--system-config"},
          {"memory_mode", "--memory-mode"}}) {
        const auto setsIt = [key = option + '='](const auto& text) {
            return text.starts_with(key);
        };
        // Vela takes any clear beginning of a flag.
        const bool setByUs = extra.find(velaFlag.substr(0, 5)) != std::string::npos ||
                             std::ranges::any_of(call.settings.all("--option"), setsIt);
        const Flag value = call.options.text("--" + option);
        if (value && setByUs) {
            return wrongCall("--{} sets what --option or vela_flags sets too", option);
        }
        if (!value) continue;
        if (config == stockConfig) {
            recipe.options[option] = *value;
        } else {
            recipe.options.erase(option);
            words += fmt::format(" {}={}", velaFlag, inQuotes(*value));
        }
    }
    if (config != stockConfig) recipe.options["vela_flags"] = trimmed(words + ' ' + extra);
    return checkSettings(*LD_TRY(findTarget(recipe.target)), recipe);
}

/// As -t has it, or else as a recipe for Arm does.
Result<std::string> targetName(const Script& call) {
    if (const Flag given = call.options.text("--target")) return *given;
    const std::string stored =
        call.recipeFlags.file ? lowered(LD_TRY(loadRecipe(*call.recipeFlags.file)).target) : "";
    return stored == "tosa" || stored.starts_with("ethos-u") || stored.starts_with("cortex-m")
               ? stored
               : "ethos-u55-128";
}

Result<void> translateArmTarget(Script& call) {
    const std::string given = LD_TRY(targetName(call));
    const Result<ArmTarget> target = armTarget(given);
    if (!target) return Error(target.error()).as(ErrorKind::WrongCall);
    const bool quantized = call.translateQuantize(target->precision);
    if (!call.options.has("--delegate") && !target->name.starts_with("cortex-m")) {
        call.settings.add("--target", "cpu");
        return {};
    }
    if (quantized && !target->runsIntegers) {
        return wrongCall("{} runs no integers; leave out -q", given);
    }
    call.settings.add("--target", target->name);
    if (target->name == "tosa" && !quantized && !target->runsFloat && !call.recipeFlags.file) {
        // Our target would take the float profile.
        call.console.tell(warning("{} runs no float, so nothing is delegated without -q", given));
        call.settings.add("--target", "cpu");
    }
    return {};
}

Result<void> translateOutput(Script& call) {
    const std::string extension = call.options.has("--bundleio") ? ".bpte" : ".pte";
    const std::string given = call.options.text("--output").value_or("");
    if (given.ends_with(extension)) {
        call.output = given;
    } else if (given.ends_with(".pte") || given.ends_with(".bpte")) {
        return wrongCall("'{}' must end in .bpte with --bundleio, and in .pte without", given);
    } else {
        call.output = Path(given) / fmt::format("{}_arm{}_{}{}", call.name,
                                                call.options.has("--delegate") ? "_delegate" : "",
                                                LD_TRY(targetName(call)), extension);
    }
    return {};
}

Result<void> translateArm(Script& call) {
    LD_TRY(call.chooseModel(call.options.text("--model_name").value_or("")));
    call.source.exampleInputs = call.options.text("--model_input").value_or("");
    const Path extension = Path(call.source.location).extension();
    if ((extension == ".pt" || extension == ".pth") && call.source.exampleInputs.empty()) {
        return wrongCall("a pickled model needs --model_input");
    }
    call.intermediates = call.options.text("--intermediates");
    const Flag debugMode = call.options.text("--enable_debug_mode");
    if (debugMode && debugMode != "json" && debugMode != "tosa") {
        return wrongCall("--enable_debug_mode needs json or tosa, not '{}'", *debugMode);
    }
    if (debugMode && !call.intermediates) {
        return wrongCall("--enable_debug_mode needs --intermediates");
    }
    LD_TRY(translateArmTarget(call));
    call.translateLibrary();
    if (const Flag data = call.options.text("--calibration_data")) {
        if (!call.settings.has("--quantize")) {
            return wrongCall("--calibration_data needs --quantize");
        }
        call.settings.add("--calibration", *data);
        call.settings.addDefault("--calibration-limit", "1000");
    }
    LD_TRY(translateEvaluator(call));
    return translateOutput(call);
}

/// By default, what the Corstone-300 platform has, if the settings are that platform's.
Result<std::optional<std::int64_t>> scratchLimit(const Script& call, const Recipe& recipe) {
    if (const Flag text = call.options.text("--max_scratch_size")) {
        return LD_TRY(wholeNumberOf("--max_scratch_size", *text));
    }
    constexpr std::int64_t corstoneBytes = 2 << 20;
    const bool isCorstone = optionOf(recipe, "system_config") == "Ethos_U55_High_End_Embedded" &&
                            optionOf(recipe, "memory_mode") == "Shared_Sram" &&
                            optionOf(recipe, "vela_flags").empty();
    return isCorstone ? std::optional(corstoneBytes) : std::nullopt;
}

Result<void> checkScratch(const Build& build, std::int64_t limit) {
    if (build.missingTool) return {};
    const ProgramContents program = LD_TRY(readProgram(Bytes::join(build.program.pieces)));
    for (const StoredDelegate& delegate : LD_TRY(program.method("forward"))->delegates) {
        if (!delegate.contents || std::cmp_less_equal(delegate.contents->scratchBytes, limit))
            continue;
        return fail("the NPU needs {} bytes of scratch, and --max_scratch_size allows {}",
                    delegate.contents->scratchBytes, limit);
    }
    return {};
}

Path exportedProgramFile(const Script& call) {
    return Path(*call.intermediates) / (call.name + "_exported_program.pt2");
}

Result<void> addIntermediates(const Script& call, const Build& build) {
    StagedFolder staged = LD_TRY(StagedFolder::create(*call.intermediates));
    const Bytes archive = LD_TRY(readFile(build.resolved->archive));
    LD_TRY(staged.write(exportedProgramFile(call).filename(), {&archive, 1}));
    if (call.options.has("--enable_debug_mode"))
        LD_TRY(staged.write("debug.json", originMapJson(build.plan)));
    return staged.commit();
}

Result<void> runArm(Script& call) {
    Recipe recipe = LD_TRY(call.scriptRecipe());
    LD_TRY(applyVela(call, recipe));
    const std::optional<std::int64_t> limit = LD_TRY(scratchLimit(call, recipe));
    LD_TRY(call.prepareOutput());
    const BuildPtr placed = LD_TRY(call.placeAndDebug(recipe));
    if (call.intermediates) LD_TRY(addIntermediates(call, *placed));
    const BuildPtr build = LD_TRY(call.finish(placed));
    if (limit) LD_TRY(checkScratch(*build, *limit));

    const bool bundles = call.options.has("--bundleio");
    std::map<Path, Bytes> files;
    if (bundles && !build->missingTool) {
        const DataSource data = *LD_TRY(call.deployOptions(build->recipe)).data;
        files[call.output.filename()] =
            LD_TRY(bundledProgram(*build, data, call.console.progress()));
    }
    LD_TRY(call.saveProgram(*build, files, bundles || call.options.has("--etrecord")));
    if (call.options.has("--evaluate")) return evaluateForArm(call, *build);
    if (!call.dataFlags.has("--data") || bundles) return {};
    const DeployOptions options = LD_TRY(call.deployOptions(recipe));
    const Deployable subject{call.source.location, build.get()};
    return call.deployment.show(subject, LD_TRY(call.deployment.deploy(subject, options)));
}

std::vector<ScriptFlag> armFlags() {
    return {
        {"-m,--model_name", values::input("NAME"),
         "add, softmax, mv2, ..., a .py file, or any model"},
        {"--model_input", values::input("FILE.pt"), "Example inputs, saved by torch.save"},
        {"-d,--delegate", {}, "Use the target; without this, all runs on the CPU"},
        {"-t,--target", values::text("NAME"),
         "ethos-u55-128 (default), ..., cortex-m55, ..., TOSA-1.0+INT, TOSA-1.0+FP"},
        {"-q", {}, "Quantize"},
        {"--quantize", values::text("[TYPE]"), "The same, to int8 or int16"},
        {"--calibration_data", values::dataSet(),
         "Up to 1000 samples (default: the example inputs)"},
        {"-s,--so_library", values::input(), "A library of custom operators"},
        {"-i,--intermediates", values::outputFolder("DIR", intermediateEntries()),
         "Keep the TOSA files and the reports here"},
        {"-o,--output", values::outputFolder("PATH", {}),
         "A folder, or the name of a .pte or .bpte file"},
        {"-e,--evaluate", values::text("[generic|mv2]"),
         "Write quant_metrics.json; needs -d -q -i"},
        {"-c,--evaluate_config", values::input(), "For mv2: a JSON file that names the data sets"},
        {"--system_config", values::text("NAME"), "For Vela"},
        {"--memory_mode", values::text("NAME"), "For Vela (default: the target's, as in compile)"},
        {"--config", values::input(), "For Vela (default Arm/vela.ini)"},
        {"--max_scratch_size", values::text("BYTES"),
         "Fail beyond this (default 2 MiB on a stock U55)"},
        {"--bundleio", {}, "Write a .bpte, with inputs and expected outputs"},
        {"--etrecord", {}, "Write an origin map, in place of an ETRecord"},
        {"--enable_debug_mode", values::text("json|tosa"),
         "Add an origin map to the intermediates"},
        {"--debug", {}, "Print the compiled graph"},
        {"--non_strict_export", {}, "No effect: the export is never strict"},
        {"--direct_drive", {}, "Not supported", "use compile with --option direct_drive=true"},
        {"--cortex-m-explicit-layout", {}, "No effect: transposes go where needed"}};
}

struct Arm : Script {
    explicit Arm(Console& terminal) : Script(terminal, "", armFlags()) {}

    Result<void> prepare() override { return translateArm(*this); }
    Result<void> run() override { return runArm(*this); }

    [[nodiscard]] OverwriteGuard guard() const override {
        OverwriteGuard files = options.guard();
        files.addOutput("--output", output, FileContent::Program);
        files.addOutput("--output", originMapFile(), FileContent::Other);
        if (intermediates) {
            files.addOutput("--intermediates", exportedProgramFile(*this), FileContent::Model);
            files.addOutputFolder("--intermediates", *intermediates,
                                  {"debug.json", "quant_metrics.json"});
        }
        return files;
    }
};

}  // namespace

CommandEntry armScript() {
    return {"arm", "Compile for Ethos-U, Cortex-M or TOSA with the flags of aot_arm_compiler.py",
            create<Arm>};
}

}  // namespace lowerdeck::cli
