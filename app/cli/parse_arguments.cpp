#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/cli/devices/device_verbs.h"
#include "app/cli/diagnosis/accuracy_verbs.h"
#include "app/cli/experiments/verbs.h"
#include "app/cli/firmware/firmware_verbs.h"
#include "app/cli/session/declare.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::cli {
namespace {

using Verb = Invocation::Verb;

void declareVerbs(CLI::App& program, Invocation& call) {
    std::string& file = call.source.location;
    CLI::App& compile =
        declareVerb(program, call, Verb::Compile, "compile", "Compile a model into a .pte program");
    addText(compile, "MODEL", "", file, modelHelp)->required();
    addText(compile, "-o,--output", "OUT.pte", call.output, "The program to write")->required();
    addSwitch(compile, "--watch", call.watch, "Rebuild whenever the model or the recipe changes");
    addSwitch(compile, "--early-placement", call.earlyPlacement,
              "With --watch: print the placement before a vendor's compiler runs");
    compile.get_option("--early-placement")->needs("--watch");
    declareBuilding(compile, call);

    CLI::App& evaluate = declareVerb(program, call, Verb::Evaluate, "evaluate",
                                     "Compile a model, run it, and report accuracy and latency");
    addText(evaluate, "MODEL", "", file, modelHelp)->required();
    declareDeploying(evaluate, call);
    declareBuilding(evaluate, call);

    CLI::App& run = declareVerb(program, call, Verb::Run, "run",
                                "Run a .pte program, and report accuracy and latency");
    addText(run, "PROGRAM", "", file, "A .pte file, from Lowerdeck or ExecuTorch")->required();
    addText(run, "--method", "NAME", call.method, "The method to run (default forward)");
    declareDeploying(run, call);
    declarePreprocessingFlags(run, call.data);
    declareKernelFlag(run, call.deploy.kernelLibraries);

    CLI::App& inspect =
        declareVerb(program, call, Verb::Inspect, "inspect",
                    "Show where a model's nodes go, or what a program or trace holds");
    addText(inspect, "FILE", "", file, "A model, a .pte program or an .etdp trace")->required();
    addSwitch(inspect, "--ir", call.ir, "Print a model's compiled graph as text");
    addText(inspect, "--method", "NAME", call.method, "Of a program: only this method");
    addText(inspect, "--program", "FILE", call.program, "Of a trace: the .pte that it came from");
    constexpr double fastestClock = 1e12;
    addReal(
        inspect, "--clock-hz", 1, fastestClock, [&call](double rate) { call.clockHz = rate; },
        "Of a trace: its ticks a second (default 1e9)");
    declareBuilding(inspect, call);
}

void declareCatalogue(CLI::App& program, Invocation& call) {
    const auto addNames = [&call](CLI::App& command, const std::string& help) {
        command.add_option("NAME", call.names, help)->type_name("");
    };
    addNames(declareVerb(program, call, Verb::ListTargets, "list-targets",
                         "List the targets, their precisions and their options"),
             "Show this target's options");
    CLI::App& install =
        declareVerb(program, call, Verb::Install, "install", "Install a vendor's tool");
    addNames(install, "The tools; with none, they are listed");
    addSwitch(install, "--accept-licence,--accept-license", call.acceptLicence,
              "Accept the licence notice of a tool that has one");
}

void declareScriptFlag(CLI::App& command, const ScriptFlag& flag, ScriptArguments& arguments) {
    for (const std::string_view name : split(flag.names, ',')) {
        if (CLI::Option* ours = command.get_option_no_throw(std::string(name))) {
            command.remove_option(ours);
        }
    }
    const auto store = [&arguments, key = flag.key()](CLI::results_t values) {
        std::erase(values, "");  // what stands for a value that was left out
        arguments.given[key] = std::move(values);
        return true;
    };
    CLI::Option* option = nullptr;
    if (flag.value.empty()) {
        option = command.add_flag_callback(
            flag.names, [store] { store({}); }, flag.help);
    } else {
        option = command.add_option(flag.names, CLI::callback_t(store), flag.help);
        option->type_name(flag.value)->take_all();
        if (flag.value.starts_with('[')) option->expected(0, 1);
        if (flag.value.ends_with("...") && !flag.value.ends_with(",...")) {
            option->expected(0, CLI::detail::expected_max_vector_size)->allow_extra_args();
        }
    }
    option->group("The script's");
}

void declareScript(CLI::App& program, Invocation& call, const Script& script) {
    CLI::App& command = declareVerb(program, call, Verb::Script, script.name, script.help);
    command.preparse_callback([&call, &script](std::size_t) { call.script = &script; });
    if (script.takesModel)
        addText(command, "MODEL", "", call.source.location, modelHelp)->required();
    declareDeploying(command, call);
    command.get_option("--data")->required(false);
    declareBuilding(command, call);
    command.remove_option(command.get_option("--quiet"));  // -q quantizes in the scripts
    addSwitch(command, "--quiet", call.quiet, "Show no progress and no notes");
    for (const ScriptFlag& flag : script.flags) {
        declareScriptFlag(command, flag, call.scriptArguments);
    }
}

/// The words after the program's name, last first, as CLI11 takes them.
std::vector<std::string> wordsOf(const CLI::App& program, std::span<const char* const> arguments) {
    std::vector<std::string> words(arguments.begin() + 1, arguments.end());
    for (const Script& script : scripts()) {
        if (words.empty() || words[0] != script.name) continue;
        const CLI::App& command = *program.get_subcommand(script.name);
        for (std::string& word : words) {
            const std::string name = word.substr(0, word.find('='));
            word = spelledOut(script, word, command.get_option_no_throw(name) != nullptr);
        }
    }
    return {words.rbegin(), words.rend()};
}

/// Names the first argument that nothing took, and what it may be a slip for.
Result<void> requireNoExtras(const CLI::App& program) {
    const std::vector<CLI::App*> chosen = program.get_subcommands();
    const CLI::App& command = chosen.empty() ? program : *chosen.front();
    std::vector<std::string> extras = program.remaining(/*recurse=*/true);
    std::erase(extras, "--");
    if (extras.empty()) return {};

    const std::string word = extras[0].substr(0, extras[0].find('='));
    if (!chosen.empty() && !word.starts_with('-')) {
        return fail("'{}' was not expected; {}", extras[0],
                    word.ends_with(".json") ? "name a recipe file with --recipe" : "see --help");
    }
    std::vector<std::string> known;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    for (const CLI::App* verb : command.get_subcommands({})) known.push_back(verb->get_name());
    const std::optional<std::string> nearest = nearestWord(word, known);
    if (nearest && *nearest != word) {
        return fail("'{}' is unknown here; did you mean '{}'?", word, *nearest);
    }
    return fail("'{}' was not expected; see --help", extras[0]);
}

}  // namespace

Result<Invocation> parseArguments(std::span<const char* const> arguments) {
    constexpr std::size_t helpColumn = 32;
    Invocation call;
    CLI::App program("Compiles exported PyTorch models into ExecuTorch programs, and runs them.",
                     "lowerdeck-cli");
    program.get_formatter()->column_width(helpColumn);
    program.set_version_flag("--version", "lowerdeck-cli " LOWERDECK_VERSION);
    program.require_subcommand(0, 1);
    declareVerbs(program, call);
    declareAccuracyVerbs(program, call);
    declareExperimentVerbs(program, call);
    program.add_subcommand("report", "Write an HTML report, the graph, or a table of its nodes");
    declareDeviceVerbs(program, call);
    declareFirmwareVerbs(program, call);
    declareCatalogue(program, call);
    for (const Script& script : scripts()) declareScript(program, call, script);
    try {
        program.parse(wordsOf(program, arguments));
    } catch (const CLI::CallForHelp&) {
        return Invocation{.help = program.help()};
    } catch (const CLI::CallForVersion& version) {
        return Invocation{.help = std::string(version.what()) + '\n'};
    } catch (const CLI::ParseError& error) {
        const Result<void> extras = requireNoExtras(program);
        return (extras ? fail("{}", error.what()) : Error(extras.error())).as(ErrorKind::WrongCall);
    }
    if (call.verb == Verb::Help) {
        return fail("name a command, such as compile, evaluate, run or inspect; see --help")
            .as(ErrorKind::WrongCall);
    }
    return call;
}

}  // namespace lowerdeck::cli
