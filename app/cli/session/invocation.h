#pragma once

#include <span>
#include <string>

#include "app/cli/scripts/script.h"
#include "app/options/flags.h"
#include "app/workbench/deploy/deploy.h"

namespace lowerdeck::cli {

class Session;

/// One call of the program, as it was typed.
struct Invocation {
    enum class Verb : std::uint8_t {
        Help,
        Compile,
        Evaluate,
        Run,
        Inspect,
        ListTargets,
        Install,
        Script,
        Own  // it has an `action`
    };

    using Action = std::function<Result<void>(Session& session)>;

    Verb verb = Verb::Help;
    Action action;
    std::string help;    // what Help prints
    ModelSource source;  // its location is the command's file, whatever kind that is
    RecipeFlags recipe;
    DataFlags data;
    bool json = false;
    bool quiet = false;

    // whatever builds a model
    Flag intermediates;
    Flag modelExplorer;

    // compile
    std::string output;
    bool watch = false;
    bool earlyPlacement = false;

    // evaluate and run
    std::string device;
    std::vector<std::string> otherDevices;
    bool splitData = false;
    std::map<std::string, std::string> deviceOptions;  // laid over those of each device
    DeployOptions deploy;                              // all but the data and the method
    Flag method;
    bool wholeProfile = false;

    // inspect
    bool ir = false;
    Flag program;  // that made the trace
    std::optional<double> clockHz;

    // list-targets and install
    std::vector<std::string> names;
    bool acceptLicence = false;

    // arm, nxp and qualcomm
    const Script* script = nullptr;
    ScriptArguments scriptArguments;
};

/// `arguments` starts with the program's name.
Result<Invocation> parseArguments(std::span<const char* const> arguments);

}  // namespace lowerdeck::cli
