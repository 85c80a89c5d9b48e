#pragma once

#include "app/cli/session/invocation.h"

// What verbs are declared with. These spare their files CLI11's headers, which are slow to compile.

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own
class Option;
}  // namespace CLI

namespace lowerdeck::cli {

inline constexpr const char* modelHelp =
    "A .pt2 or .py file, example:NAME, timm:NAME or torchvision:NAME";

/// `value` is what the help calls the flag's argument. The last one given wins.
CLI::Option* addText(CLI::App& command, const std::string& name, const std::string& value,
                     std::string& text, const std::string& help);
CLI::Option* addText(CLI::App& command, const std::string& name, const std::string& value,
                     Flag& text, const std::string& help);
/// A flag that may be repeated.
CLI::Option* addTexts(CLI::App& command, const std::string& name, const std::string& value,
                      std::vector<std::string>& texts, const std::string& help);
CLI::Option* addInteger(CLI::App& command, const std::string& name, int lowest, int highest,
                        const std::function<void(int)>& store, const std::string& help);
CLI::Option* addReal(CLI::App& command, const std::string& name, double lowest, double highest,
                     const std::function<void(double)>& store, const std::string& help);
void addSwitch(CLI::App& command, const std::string& name, bool& on, const std::string& help);
void setRequired(CLI::App& command, const std::string& name, bool required = true);

/// The recipe, model and preprocessing flags.
void declareBuilding(CLI::App& command, Invocation& call);
/// --device-option and its shorthands.
void declareDeviceOptions(CLI::App& command, Invocation& call);
/// --device, for a verb that uses one, and its options.
void declareOneDevice(CLI::App& command, Invocation& call);
/// The data, device and timing flags. --data is required.
void declareDeploying(CLI::App& command, Invocation& call);

/// With --json and --quiet.
CLI::App& declareVerb(CLI::App& program, Invocation& call, Invocation::Verb verb,
                      const std::string& name, const std::string& help);
/// A verb that declares and checks its own arguments.
CLI::App& declareOwnVerb(CLI::App& program, Invocation& call, const std::string& name,
                         const std::string& help, const Invocation::Action& action);
/// A verb that takes MODEL and the building flags. `action` runs once the call has been checked,
/// and keeps the verb's own flags alive.
CLI::App& declareModelVerb(CLI::App& program, Invocation& call, const std::string& name,
                           const std::string& help, const Invocation::Action& action);

}  // namespace lowerdeck::cli
