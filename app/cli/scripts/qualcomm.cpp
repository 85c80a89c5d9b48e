// Takes the arguments that ExecuTorch's Qualcomm examples have in common.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/scripts/aten_names.h"
#include "app/cli/scripts/raw_exchange.h"
#include "app/cli/scripts/translation.h"
#include "app/workbench/models/finished_files.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck::cli {
namespace {

constexpr const char* noDirectMode = "the runner on the Hexagon itself is not driven; use -b";
constexpr const char* noHarness = "results are not sent to a socket; --json prints them";

/// Its keys are the names of flags, which the command line overrides.
Result<void> readConfigFile(Invocation& call, const std::string& file) {
    const Json config = LD_TRY(readJsonFile(file));
    std::vector<std::string> keys{"seed"};
    for (const ScriptFlag& flag : call.script->flags) keys.push_back(flag.key().substr(2));
    if (const Result<void> known = requireKeys(config, keys); !known) {
        return fail("cannot use '{}'", file).because(known.error());
    }
    for (const auto& [key, value] : config.items()) {
        if (value.is_null() || value == false) continue;
        if (key == "port" && value == -1) continue;  // the scripts' own default
        const std::string text = value.is_string() ? value.get<std::string>() : jsonText(value);
        if (text.empty()) continue;
        if (key == "seed" && !call.data.seed) call.data.seed = text;
        call.scriptArguments.given.try_emplace("--" + key, std::vector{text});
    }
    return requireNoRefusedFlag(*call.script, call.scriptArguments);
}

/// -s takes a phone's serial, as in the scripts, or any device of ours.
void translateDevice(Invocation& call) {
    const ScriptArguments& flags = call.scriptArguments;
    const std::string name = flags.text("--device").value_or("");
    const bool isOurs = name == libTorchDevice || (!name.empty() && findDevice(name));
    const bool wantsPhone = !name.empty() || flags.has("--build_folder") || flags.has("--host");
    if (flags.has("--compile_only") || flags.has("--enable_x86_64")) {
        call.device = name == libTorchDevice ? name : "";
    } else {
        call.device = isOurs || !wantsPhone ? name : "adb://" + name;
    }
}

bool runsOnPhone(const Invocation& call) {
    const Result<DeviceSettings> settings = findDevice(call.device);
    return settings && settings->scheme() == "adb";
}

bool isPlatform(const Flag& target) {
    return target && target->starts_with("aarch64-");
}

/// Our own --device-option comes first.
void translatePhone(Invocation& call) {
    const ScriptArguments& flags = call.scriptArguments;
    std::map<std::string, std::string>& options = call.deviceOptions;
    if (const Flag folder = flags.text("--build_folder")) options.emplace("build-folder", *folder);
    if (const Flag host = flags.text("--host")) {
        const std::vector<std::string_view> parts = split(*host, ':');
        options.emplace("host", parts.size() == 2 ? parts[0] : *host);
        if (parts.size() == 2) options.emplace("port", parts[1]);
    }
    if (isPlatform(flags.text("--target"))) options.emplace("platform", *flags.text("--target"));
    if (flags.has("--dump_intermediate_outputs")) {
        options.emplace("debug-folder", absolute(Path(call.output)).parent_path());
    }
}

/// --target is ours too, with other values.
Result<void> translateChip(Invocation& call) {
    const ScriptArguments& flags = call.scriptArguments;
    if (!isPlatform(flags.text("--target"))) call.recipe.target = flags.text("--target");
    if (flags.has("--soc_model")) call.recipe.target = flags.text("--soc_model");
    const Flag backend = flags.text("--backend");
    if (!backend || backend == "htp") return {};
    return fail("--backend {} is not supported: Lowerdeck compiles for the HTP alone", *backend)
        .as(ErrorKind::WrongCall);
}

/// The scripts number an option's choices in the order that the back end lists them.
Result<void> translateNumbered(Invocation& call, const std::string& flag,
                               const std::string& option) {
    const Flag text = call.scriptArguments.text(flag);
    if (!text) return {};
    const std::int64_t number = LD_TRY(wholeNumberOf(flag, *text));
    const Target* anyHtp = LD_TRY(findTarget("sm8650"));
    const auto& names = std::ranges::find(anyHtp->options, option, &TargetOption::name)->choices;
    if (number >= std::ssize(names)) {
        return fail("{} goes up to {}, not to {}", flag, names.size() - 1, number)
            .as(ErrorKind::WrongCall);
    }
    call.recipe.options.push_back(option + '=' + names[number]);
    return {};
}

Result<void> translateQualcomm(Invocation& call) {
    const ScriptArguments& flags = call.scriptArguments;
    if (const Flag file = flags.text("--config_file")) LD_TRY(readConfigFile(call, *file));
    translateDevice(call);
    LD_TRY(translateChip(call));
    for (const std::string option :
         {"online_prepare", "shared_buffer", "dump_intermediate_outputs"}) {
        if (flags.has("--" + option)) call.recipe.options.push_back(option + "=true");
    }
    LD_TRY(translateNumbered(call, "--profile_level", "profile_level"));
    LD_TRY(translateNumbered(call, "--htp_performance_mode", "performance_mode"));

    const Flag data = flags.has("--ci") ? Flag(randomLocation) : flags.text("--dataset");
    if (data && !call.recipe.calibration) call.recipe.calibration = data;
    if (flags.has("--ci") && !call.data.location && !call.data.limit) call.data.limit = "1";
    if (data && !call.data.location) call.data.location = data;

    const std::string name = LD_TRY(chooseModel(call, std::string(call.source.location)));
    const Path folder =
        flags.text("--pre_gen_pte").value_or(flags.text("--artifact").value_or(name));
    call.output = flags.text("--output").value_or(folder / (name + "_qnn.pte"));
    if (runsOnPhone(call)) translatePhone(call);
    return {};
}

std::vector<std::string> itemsOf(const ScriptArguments& flags, const std::string& key) {
    std::vector<std::string> items;
    for (const std::string& list : flags.all(key)) {
        for (const std::string_view item : split(list, ',')) {
            if (!trimmed(item).empty()) items.emplace_back(trimmed(item));
        }
    }
    return items;
}

/// "aten_relu_default_10" counts nodes of a graph that only Python's lowering makes.
Error foreignId(const Model& model, const std::string& id) {
    std::vector<std::string> names;
    for (const OriginPtr& origin : nodesNamed(model, [&](std::string spelling) {
             std::ranges::replace(spelling, '.', '_');
             return id == spelling || id.starts_with(spelling + '_');
         })) {
        names.push_back(origin->name);
    }
    if (names.empty()) {
        return fail("the model has no node '{}'; `lowerdeck-cli inspect` lists its nodes", id);
    }
    return fail("'{}' is numbered by ExecuTorch's own lowering; the nodes of that kind here are {}",
                id, joined(names));
}

Result<void> holdBackNodes(Session& session, Recipe& recipe) {
    const ScriptArguments& flags = session.call().scriptArguments;
    const auto model = LD_TRY(session.builder().model(recipe, session.progress()));
    for (const std::string& op : itemsOf(flags, "--skip_delegate_node_ops")) {
        const Origins nodes =
            nodesNamed(*model, [&](const std::string& name) { return name == op; });
        if (nodes.empty()) session.warnOnce(fmt::format("the model has no operator '{}'", op));
        holdBack(nodes, recipe);
    }
    for (const std::string& id : itemsOf(flags, "--skip_delegate_node_ids")) {
        const auto node = std::ranges::find(model->origins, id, &Origin::name);
        if (node == model->origins.end()) return foreignId(*model, id).as(ErrorKind::WrongCall);
        holdBack({*node}, recipe);
    }
    return {};
}

/// `build` is null to run the program that an earlier call left.
Result<void> run(Session& session, const Recipe& recipe, const Build* build) {
    const Invocation& call = session.call();
    DeployOptions options = LD_TRY(scriptDeployOptions(session, recipe));
    if (build == nullptr && !call.data.location) options.data->location = randomLocation;
    const ProgramFile program = LD_TRY(openProgram(call.output));
    RawExchange files(Path(call.output).parent_path(),
                      LD_TRY(signatureOf(*LD_TRY(program.contents.method(options.method)))));
    const ScriptArguments& flags = call.scriptArguments;
    // A dump of the tensors brings its own trace, which tells where each of them lies.
    if (runsOnPhone(call) && flags.text("--profile_level").value_or("0") != "0" &&
        !flags.has("--dump_intermediate_outputs") && !options.saveTrace) {
        options.saveTrace = Path(call.output).parent_path() / "etdump.etdp";
    }
    options.observer = std::bind_front(&RawExchange::add, &files);
    const RunResult result = LD_TRY(build != nullptr ? session.deploy(*build, options)
                                                     : session.deploy(program.program, options));
    LD_TRY(files.finish());
    return session.showRun(build != nullptr ? call.source.location : call.output, build,
                           options.method, result);
}

Result<void> performQualcomm(Invocation call, Console& console) {
    LD_TRY(translateQualcomm(call));
    const ScriptArguments& flags = call.scriptArguments;
    Session session(call, console);
    if (runsOnPhone(call)) {
        // Before the compiler has taken its time.
        const DeviceInfo phone = LD_TRY(LD_TRY(session.device())->probe(session.progress()));
        const bool hasHtp = !phone.targets.empty() && findTarget(phone.targets.front());
        if (hasHtp && !call.recipe.target && !call.recipe.file)
            call.recipe.target = phone.targets.front();
    }
    Recipe recipe = LD_TRY(scriptRecipe(call));
    if (flags.has("--pre_gen_pte")) {
        if (!flags.has("--compile_only")) return run(session, recipe, nullptr);
        return fail("--pre_gen_pte and --compile_only leave nothing to do")
            .as(ErrorKind::WrongCall);
    }
    if (LD_TRY(findTarget(recipe.target))->accelerator()->name() != "qnn") {
        return fail("name a Qualcomm SoC with -m, such as SM8650").as(ErrorKind::WrongCall);
    }
    LD_TRY(prepareOutput(call));
    LD_TRY(holdBackNodes(session, recipe));
    const BuildPtr build = LD_TRY(session.finish(LD_TRY(placeForScript(session, recipe))));
    LD_TRY(saveProgram(session, *build));
    return flags.has("--compile_only") ? Result<void>() : run(session, recipe, build.get());
}

}  // namespace

Script qualcommScript() {
    return {
        .name = "qualcomm",
        .help = "Compile for the HTP and run it, with the flags of Qualcomm's examples",
        .flags = {{"-m,--model,--soc_model", "SOC", "Such as SM8650 (default: the phone's)"},
                  {"-a,--artifact", "DIR", "Where to write (default: a folder named as the model)"},
                  {"-o,--output", "OUT.pte", "The program (default DIR/MODEL_qnn.pte)"},
                  {"-d,--dataset", "DATA", "The samples to calibrate on and to run"},
                  {"--ci", "", "Use random samples"},
                  {"-c,--compile_only", "", "Do not run the program"},
                  {"-x,--enable_x86_64", "",
                   "Run it in the emulator, as is the default with no phone"},
                  {"--pre_gen_pte", "DIR", "Run the program that an earlier call left there"},
                  {"--online_prepare", "", "Leave preparing the graph to the device"},
                  {"-z,--shared_buffer", "", "Leave inputs and outputs to the caller's buffers"},
                  {"--dump_intermediate_outputs", "", "Have the program expose every tensor"},
                  {"--profile_level", "N", "0 off, 2 detailed, 3 optrace"},
                  {"--htp_performance_mode", "N", "0 to 8 (default 2, burst)"},
                  {"-f,--skip_delegate_node_ops", "OP,...",
                   "Such as aten.add.Tensor,aten.relu.default"},
                  {"-S,--skip_delegate_node_ids", "NODE,...", "As `inspect` names them"},
                  {"--config_file", "FILE", "A JSON object of these flags"},
                  {"--backend", "htp", "The only one"},
                  {"--target", "NAME", "The SoC, or the SDK's platform (default aarch64-android)"},
                  {"-b,--build_folder", "DIR", "ExecuTorch's build for the phone"},
                  {"-s,--device", "SERIAL", "The phone, or any device's name or URL"},
                  {"-H,--host", "NAME[:PORT]", "The computer whose adb server has the phone"},
                  {"--skip_push", "", "No effect: what the phone has is never sent again"},
                  {"--direct_build_folder", "DIR", "Not supported", noDirectMode},
                  {"--ip", "ADDRESS", "Not supported", noHarness},
                  {"--port", "N", "Not supported", noHarness}},
        .takesModel = true,
        .perform = performQualcomm};
}

}  // namespace lowerdeck::cli
