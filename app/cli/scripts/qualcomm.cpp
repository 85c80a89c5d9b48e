// Takes the arguments that ExecuTorch's Qualcomm examples have in common.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/scripts/aten_names.h"
#include "app/cli/scripts/raw_exchange.h"
#include "app/cli/scripts/script.h"
#include "app/workbench/models/finished_files.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck::cli {
namespace {

constexpr const char* noDirectMode = "the runner on the Hexagon itself is not driven; use -b";
constexpr const char* noHarness = "results are not sent to a socket; --json prints them";

/// Its keys are the names of flags, which the command line overrides.
Result<void> readConfigFile(Script& call, const std::string& file) {
    const Json config = LD_TRY(readJsonFile(file));
    std::vector<std::string> keys{"seed"};
    for (const std::string& flag : call.ownFlags) keys.push_back(flag.substr(2));
    LD_TRY_IN(fail("cannot use '{}'", file), requireKeys(config, keys));
    for (const auto& [key, value] : config.items()) {
        if (value.is_null() || value == false) continue;
        if (key == "port" && value == -1) continue;  // the scripts' own default
        const std::string text = value.is_string() ? value.get<std::string>() : jsonText(value);
        if (text.empty()) continue;
        Option& option = *call.options.find("--" + key);
        if (option.given.empty()) LD_TRY(option.take(option.value ? text : "true"));
    }
    return {};
}

/// -s takes a phone's serial, as in the scripts, or any device of ours.
void translateDevice(Script& call) {
    const std::string name = call.options.text("--device").value_or("");
    const bool isOurs = !name.empty() && findDevice(name);
    const bool wantsPhone =
        !name.empty() || call.options.has("--build_folder") || call.options.has("--host");
    if (call.options.has("--compile_only") || call.options.has("--enable_x86_64")) {
        call.deployment.choice.names = {name == libTorchDevice ? name : ""};
    } else {
        call.deployment.choice.names = {isOurs || !wantsPhone ? name : "adb://" + name};
    }
}

bool runsOnPhone(const Script& call) {
    const Result<DeviceSettings> settings = findDevice(call.deployment.choice.names.front());
    return settings && settings->scheme() == "adb";
}

bool isPlatform(const Flag& target) {
    return target && target->starts_with("aarch64-");
}

/// Our own --device-option comes first.
void translatePhone(Script& call) {
    std::map<std::string, std::string>& options = call.deployment.choice.options;
    if (const Flag folder = call.options.text("--build_folder"))
        options.emplace("build-folder", *folder);
    if (const Flag host = call.options.text("--host")) {
        const std::vector<std::string_view> parts = split(*host, ':');
        options.emplace("host", parts.size() == 2 ? parts[0] : *host);
        if (parts.size() == 2) options.emplace("port", parts[1]);
    }
    if (isPlatform(call.options.text("--target")))
        options.emplace("platform", *call.options.text("--target"));
    if (call.options.has("--dump_intermediate_outputs")) {
        options.emplace("debug-folder", absolute(call.output).parent_path());
    }
}

/// --target is ours too, with other values.
Result<void> translateChip(Script& call) {
    for (const Flag& chip : {call.options.text("--target"), call.options.text("--soc_model")}) {
        if (chip && !isPlatform(chip)) call.settings.add("--target", *chip);
    }
    const Flag backend = call.options.text("--backend");
    if (!backend || backend == "htp") return {};
    return wrongCall("--backend {} is not supported: Lowerdeck compiles for the HTP alone",
                     *backend);
}

/// The scripts number an option's choices in the order that the back end lists them.
Result<void> translateNumbered(Script& call, const std::string& flag, const std::string& option) {
    const Flag text = call.options.text(flag);
    if (!text) return {};
    const std::int64_t number = LD_TRY(wholeNumberOf(flag, *text));
    const Target* anyHtp = LD_TRY(findTarget("sm8650"));
    const auto& names = std::ranges::find(anyHtp->options, option, &TargetOption::name)->choices;
    if (number >= std::ssize(names)) {
        return wrongCall("{} goes up to {}, not to {}", flag, names.size() - 1, number);
    }
    call.settings.add("--option", option + '=' + names[number]);
    return {};
}

Result<void> translateQualcomm(Script& call) {
    if (const Flag file = call.options.text("--config_file")) LD_TRY(readConfigFile(call, *file));
    translateDevice(call);
    LD_TRY(translateChip(call));
    for (const std::string option :
         {"online_prepare", "shared_buffer", "dump_intermediate_outputs"}) {
        if (call.options.has("--" + option)) call.settings.add("--option", option + "=true");
    }
    LD_TRY(translateNumbered(call, "--profile_level", "profile_level"));
    LD_TRY(translateNumbered(call, "--htp_performance_mode", "performance_mode"));

    const Flag data =
        call.options.has("--ci") ? Flag(randomLocation) : call.options.text("--dataset");
    if (data) call.settings.addDefault("--calibration", *data);
    if (call.options.has("--ci") && !call.dataFlags.has("--data"))
        call.dataFlags.addDefault("--limit", "1");
    if (data) call.dataFlags.addDefault("--data", *data);

    LD_TRY(call.chooseModel(call.source.location));
    const Path folder = call.options.text("--pre_gen_pte")
                            .value_or(call.options.text("--artifact").value_or(call.name));
    call.output = call.options.text("--output").value_or(folder / (call.name + "_qnn.pte"));
    if (runsOnPhone(call)) translatePhone(call);
    return {};
}

std::vector<std::string> itemsOf(const Script& call, const std::string& key) {
    std::vector<std::string> items;
    for (const std::string& list : call.options.all(key)) {
        for (const std::string_view item : split(list, ',')) {
            if (!trimmed(item).empty()) items.emplace_back(trimmed(item));
        }
    }
    return items;
}

/// "aten_relu_default_10" counts nodes of a graph that only Python's lowering makes.
Error foreignId(const Model& model, const std::string& id) {
    std::vector<std::string> names;
    for (const OriginPtr& origin : nodesNamed(model, [&](std::string atenName) {
             std::ranges::replace(atenName, '.', '_');
             return id == atenName || id.starts_with(atenName + '_');
         })) {
        names.push_back(origin->name);
    }
    if (names.empty()) {
        return fail("the model has no node '{}'; `lowerdeck-cli inspect` lists its nodes", id);
    }
    return fail("'{}' is numbered by ExecuTorch's own lowering; the nodes of that kind here are {}",
                id, joined(names));
}

Result<void> holdBackNodes(Script& call, Recipe& recipe) {
    const auto model = LD_TRY(call.builder().model(recipe, call.console.progress()));
    for (const std::string& op : itemsOf(call, "--skip_delegate_node_ops")) {
        const Origins nodes =
            nodesNamed(*model, [&](const std::string& name) { return name == op; });
        if (nodes.empty()) call.console.tell(warning("the model has no operator '{}'", op));
        holdBack(nodes, recipe);
    }
    for (const std::string& id : itemsOf(call, "--skip_delegate_node_ids")) {
        const auto node = std::ranges::find(model->origins, id, &Origin::name);
        if (node == model->origins.end()) return foreignId(*model, id).as(ErrorKind::WrongCall);
        holdBack({*node}, recipe);
    }
    return {};
}

/// `build` is null to run the program that an earlier call left.
Result<void> runAndSave(Script& call, const Recipe& recipe, const Build* build) {
    DeployOptions options = LD_TRY(call.deployOptions(recipe));
    if (build == nullptr && !call.dataFlags.has("--data")) options.data->location = randomLocation;
    const ProgramFile program = LD_TRY(openProgram(call.output));
    const Path folder = call.output.parent_path() / ".";
    RawExchange files(folder, LD_TRY(StagedFolder::create(folder)),
                      LD_TRY(signatureOf(*LD_TRY(program.contents.method(options.method)))));
    // A dump of the tensors brings its own trace, which tells where each of them lies.
    if (runsOnPhone(call) && call.options.text("--profile_level").value_or("0") != "0" &&
        !call.options.has("--dump_intermediate_outputs") && !options.saveTrace) {
        options.saveTrace = call.output.parent_path() / "etdump.etdp";
    }
    options.observer = std::bind_front(&RawExchange::add, &files);
    const Deployable subject{build != nullptr ? call.source.location : call.output.native(), build,
                             &program.program};
    const RunResult result = LD_TRY(call.deployment.deploy(subject, options));
    LD_TRY(files.finish());
    return call.deployment.show(subject, result);
}

Result<void> runQualcomm(Script& call) {
    if (runsOnPhone(call)) {
        // Before the compiler has taken its time.
        const DeviceInfo phone =
            LD_TRY(LD_TRY(call.deployment.device())->probe(call.console.progress()));
        const bool hasHtp = !phone.targets.empty() && findTarget(phone.targets.front());
        if (hasHtp && !call.settings.has("--target") && !call.recipeFlags.file)
            call.settings.add("--target", phone.targets.front());
    }
    Recipe recipe = LD_TRY(call.scriptRecipe());
    if (call.options.has("--pre_gen_pte")) {
        if (!call.options.has("--compile_only")) return runAndSave(call, recipe, nullptr);
        return wrongCall("--pre_gen_pte and --compile_only leave nothing to do");
    }
    if (LD_TRY(findTarget(recipe.target))->accelerator()->name() != "qnn") {
        return wrongCall("name a Qualcomm SoC with -m, such as SM8650");
    }
    LD_TRY(call.prepareOutput());
    LD_TRY(holdBackNodes(call, recipe));
    const BuildPtr build = LD_TRY(call.finish(LD_TRY(call.placeAndDebug(recipe))));
    LD_TRY(call.saveProgram(*build));
    return call.options.has("--compile_only") ? Result<void>()
                                              : runAndSave(call, recipe, build.get());
}

std::vector<ScriptFlag> qualcommFlags() {
    return {
        {"-m,--model,--soc_model", values::text("SOC"), "Such as SM8650 (default: the phone's)"},
        {"-a,--artifact", values::outputFolder("DIR", {}),
         "Where to write (default: a folder named as the model)"},
        {"-o,--output", values::output("OUT.pte", FileContent::Program),
         "The program (default DIR/MODEL_qnn.pte)"},
        {"-d,--dataset", values::dataSet(), "The samples to calibrate on and to run"},
        {"--ci", {}, "Use random samples"},
        {"-c,--compile_only", {}, "Do not run the program"},
        {"-x,--enable_x86_64", {}, "Run it in the emulator, as is the default with no phone"},
        {"--pre_gen_pte", values::outputFolder("DIR", {}),
         "Run the program that an earlier call left there"},
        {"--online_prepare", {}, "Leave preparing the graph to the device"},
        {"-z,--shared_buffer", {}, "Leave inputs and outputs to the caller's buffers"},
        {"--dump_intermediate_outputs", {}, "Have the program expose every tensor"},
        {"--profile_level", values::text("N"), "0 off, 2 detailed, 3 optrace"},
        {"--htp_performance_mode", values::text("N"), "0 to 8 (default 2, burst)"},
        {"-f,--skip_delegate_node_ops", values::text("OP,..."),
         "Such as aten.add.Tensor,aten.relu.default"},
        {"-S,--skip_delegate_node_ids", values::text("NODE,..."), "As `inspect` names them"},
        {"--config_file", values::input(), "A JSON object of these flags"},
        {"--backend", values::text("htp"), "The only one"},
        {"--target", values::text("NAME"),
         "The SoC, or the SDK's platform (default aarch64-android)"},
        {"-b,--build_folder", values::input("DIR"), "ExecuTorch's build for the phone"},
        {"-s,--device", values::device("SERIAL"), "The phone, or any device's name or URL"},
        {"-H,--host", values::text("NAME[:PORT]"), "The computer whose adb server has the phone"},
        {"--skip_push", {}, "No effect: what the phone has is never sent again"},
        {"--direct_build_folder", values::input("DIR"), "Not supported", noDirectMode},
        {"--ip", values::text("ADDRESS"), "Not supported", noHarness},
        {"--port", values::text("N"), "Not supported", noHarness}};
}

struct Qualcomm : Script {
    explicit Qualcomm(Console& terminal) : Script(terminal, "MODEL", qualcommFlags()) {}

    Result<void> prepare() override { return translateQualcomm(*this); }
    Result<void> run() override { return runQualcomm(*this); }

    [[nodiscard]] OverwriteGuard guard() const override {
        OverwriteGuard files = options.guard();
        if (options.has("--pre_gen_pte")) {
            files.addInput("--pre_gen_pte", output, FileContent::Program);
        } else {
            files.addOutput("--output", output, FileContent::Program);
        }
        if (options.has("--compile_only")) return files;
        const Path folder = output.parent_path() / ".";
        files.addOutputFolder("--artifact", folder,
                              {"input_list.txt", "input_*_*.raw", "debug_output.bin"});
        files.addOutputFolder("--artifact", folder / "outputs", {"output_*_*.raw"});
        if (!options.has("--save-trace"))
            files.addOutputFolder("--artifact", folder, {"etdump.etdp"});
        return files;
    }
};

}  // namespace

CommandEntry qualcommScript() {
    return {"qualcomm", "Compile for the HTP and run it, with the flags of Qualcomm's examples",
            create<Qualcomm>};
}

}  // namespace lowerdeck::cli
