#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/result.h"

// Commands that stand in for the vendors' example scripts in ExecuTorch.

namespace lowerdeck::cli {

class Console;
struct Invocation;

struct ScriptFlag {
    std::string names;  // "-m,--model_name"; the last is its key in ScriptArguments
    /// Empty for a switch, "[NAME]" if it may be left out, and "NAME..." for any number.
    std::string value;
    std::string help;
    std::string refusal;  // if there is one, why giving this flag ends the call

    [[nodiscard]] std::string key() const { return names.substr(names.rfind(',') + 1); }
};

/// The values of the script's own flags that were given.
struct ScriptArguments {
    std::map<std::string, std::vector<std::string>> given;

    [[nodiscard]] bool has(const std::string& key) const { return given.contains(key); }
    /// The last value, if there is any.
    [[nodiscard]] std::optional<std::string> text(const std::string& key) const;
    [[nodiscard]] std::vector<std::string> all(const std::string& key) const;
};

/// Its flags replace any of ours that have the same name.
struct Script {
    std::string name;
    std::string help;
    std::vector<ScriptFlag> flags;
    bool takesModel = false;  // as an argument with no flag
    Result<void> (*perform)(Invocation call, Console& console) = nullptr;
};

Script armScript();
Script nxpScript();
Script qualcommScript();

std::span<const Script> scripts();

/// Fails, with its reason, on a flag that the script takes and we do not.
Result<void> requireNoRefusedFlag(const Script& script, const ScriptArguments& arguments);

/// A word of the command line as our parser needs it. Python's also takes a long name after one
/// dash, and any beginning of a name that is clear. `isOurs` says that the word needs no help.
std::string spelledOut(const Script& script, const std::string& word, bool isOurs);

}  // namespace lowerdeck::cli
