#include "app/cli/session/declare.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>

#include "app/cli/session/call_checks.h"
#include "app/cli/session/scoring_flags.h"
#include "app/cli/session/session.h"
#include "app/options/tuning_flags.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::cli {
namespace {

using Verb = Invocation::Verb;

template <typename Text>
CLI::Option* storeText(CLI::App& command, const std::string& name, const std::string& value,
                       Text& text, const std::string& help) {
    const auto store = [&text](const std::string& given) { text = given; };
    return command.add_option_function<std::string>(name, store, help)
        ->take_last()
        ->type_name(value);
}

template <typename Number>
CLI::Option* addNumber(CLI::App& command, const std::string& name, Number lowest, Number highest,
                       const std::function<void(Number)>& store, const std::string& help) {
    const auto parse = [=](const std::string& text) {
        Number number{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || *end != '\0' || !(number >= lowest && number <= highest)) {
            throw CLI::ValidationError(fmt::format("{} needs a number from {} to {}, not '{}'",
                                                   name, lowest, highest, text));
        }
        store(number);
    };
    return command.add_option_function<std::string>(name, parse, help)->take_last()->type_name("N");
}

}  // namespace

CLI::Option* addText(CLI::App& command, const std::string& name, const std::string& value,
                     std::string& text, const std::string& help) {
    return storeText(command, name, value, text, help);
}

CLI::Option* addText(CLI::App& command, const std::string& name, const std::string& value,
                     Flag& text, const std::string& help) {
    return storeText(command, name, value, text, help);
}

CLI::Option* addTexts(CLI::App& command, const std::string& name, const std::string& value,
                      std::vector<std::string>& texts, const std::string& help) {
    return command.add_option(name, texts, help)->allow_extra_args(false)->type_name(value);
}

CLI::Option* addInteger(CLI::App& command, const std::string& name, int lowest, int highest,
                        const std::function<void(int)>& store, const std::string& help) {
    return addNumber(command, name, lowest, highest, store, help);
}

CLI::Option* addReal(CLI::App& command, const std::string& name, double lowest, double highest,
                     const std::function<void(double)>& store, const std::string& help) {
    return addNumber(command, name, lowest, highest, store, help);
}

void setRequired(CLI::App& command, const std::string& name, bool required) {
    command.get_option(name)->required(required);
}

void addSwitch(CLI::App& command, const std::string& name, bool& on, const std::string& help) {
    command.add_flag_callback(
        name, [&on] { on = true; }, help);
}

void declareBuilding(CLI::App& command, Invocation& call) {
    declareRecipeFlags(command, call.recipe);
    declareTuningFlags(command, call.recipe.tuning);
    declareModelFlags(command, call.source);
    declarePreprocessingFlags(command, call.data);
    addText(command, "--intermediates", "DIR", call.intermediates,
            "Keep each partition's vendor input and reports here");
    addText(command, "--model-explorer", "OUT.json", call.modelExplorer,
            "Write the partitioned graph for Model Explorer");
}

void declareDeviceOptions(CLI::App& command, Invocation& call) {
    const auto store = [&call](const std::vector<std::string>& settings) {
        for (const std::string& setting : settings) {
            const std::size_t equals = setting.find('=');
            if (equals == std::string::npos) {
                throw CLI::ValidationError("--device-option needs KEY=VALUE, not '" + setting +
                                           "'");
            }
            call.deviceOptions[setting.substr(0, equals)] = setting.substr(equals + 1);
        }
    };
    command
        .add_option_function<std::vector<std::string>>("--device-option", store,
                                                       "A setting of the device; see devices kinds")
        ->allow_extra_args(false)
        ->type_name("KEY=VALUE");
    const auto addShorthand = [&](const char* key, const char* value, const char* help) {
        const auto set = [&call, key](const std::string& text) { call.deviceOptions[key] = text; };
        command.add_option_function<std::string>(std::string("--") + key, set, help)
            ->take_last()
            ->type_name(value);
    };
    addShorthand("ssh-config", "FILE", "In place of ~/.ssh/config");
    addShorthand("cores", "LIST", "Pin the run to these cores, such as 4-7");
}

void declareOneDevice(CLI::App& command, Invocation& call) {
    addText(command, "--device", "NAME|URL", call.device,
            "local (default), libtorch, a saved device, or a URL");
    declareDeviceOptions(command, call);
}

void declareDeploying(CLI::App& command, Invocation& call) {
    constexpr int maxThreads = 1024;
    constexpr int maxRuns = 1'000'000;
    DeployOptions& options = call.deploy;
    declareDataFlags(command, call.data);
    command.get_option("--data")->required();
    declareScoringFlags(command, options.scoring);
    const auto storeDevices = [&call](const std::vector<std::string>& names) {
        call.device = names.front();
        call.otherDevices.assign(names.begin() + 1, names.end());
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--device", storeDevices,
            "local (default), libtorch, a saved device or a URL; repeat it to run on several")
        ->allow_extra_args(false)
        ->type_name("NAME|URL");
    addSwitch(command, "--split", call.splitData, "Share the samples among identical devices");
    declareDeviceOptions(command, call);
    storeText(command, "--save-outputs", "OUT.npz", options.saveOutputs, "Save every output");
    const auto storeFormat = [&options](const std::string& name) {
        const std::optional<OutputFormat> format = outputFormatNamed(lowered(name));
        if (!format) {
            throw CLI::ValidationError(
                "--output-format needs npz or raw-files or raw-folders, not '" + name + "'");
        }
        options.outputFormat = *format;
    };
    command
        .add_option_function<std::string>("--output-format", storeFormat,
                                          "npz | raw-files | raw-folders")
        ->type_name("NAME");
    storeText(command, "--save-trace", "OUT.etdp", options.saveTrace, "Save the runtime's trace");
    addInteger(
        command, "--threads", 0, maxThreads, [&options](int count) { options.threads = count; },
        "For the runtime (default: its own choice)");
    addInteger(
        command, "--warm-up", 0, maxRuns, [&options](int count) { options.warmUpRuns = count; },
        "Runs before timing (default 5)");
    const auto storeRuns = [&options](int count) {
        options.timedRuns = count;
        options.timingBudget = std::chrono::hours(1);
    };
    addInteger(command, "--runs", 0, maxRuns, storeRuns,
               "Timed runs (default 50, or what fits into 3 s)");
    addSwitch(command, "--profile", call.wholeProfile, "Show the time or cost of every operator");
    command.add_flag_callback(
        "--no-profile", [&options] { options.profile = false; }, "Do not time operators");
}

CLI::App& declareVerb(CLI::App& program, Invocation& call, Verb verb, const std::string& name,
                      const std::string& help) {
    CLI::App& command = *program.add_subcommand(name, help);
    command.callback([&call, verb] { call.verb = verb; });
    addSwitch(command, "--json", call.json, "Print the result as one line of JSON");
    addSwitch(command, "-q,--quiet", call.quiet, "Show no progress and no notes");
    return command;
}

CLI::App& declareOwnVerb(CLI::App& program, Invocation& call, const std::string& name,
                         const std::string& help, const Invocation::Action& action) {
    CLI::App& command = declareVerb(program, call, Verb::Own, name, help);
    command.preparse_callback([&call, action](std::size_t) { call.action = action; });
    return command;
}

CLI::App& declareModelVerb(CLI::App& program, Invocation& call, const std::string& name,
                           const std::string& help, const Invocation::Action& action) {
    CLI::App& command =
        declareOwnVerb(program, call, name, help, [action](Session& session) -> Result<void> {
            LD_TRY(requireFittingCall(session.call()));
            return action(session);
        });
    addText(command, "MODEL", "", call.source.location, modelHelp)->required();
    declareBuilding(command, call);
    return command;
}

}  // namespace lowerdeck::cli
