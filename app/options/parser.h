#pragma once

#include <span>

#include "app/options/options.h"
#include "compiler_core/base/json_file.h"

namespace lowerdeck {

/// What --help and --version say besides the options.
struct Usage {
    std::string name;  // "lowerdeck-cli compile"
    std::string description;
    std::vector<std::pair<std::string, std::string>> commands;  // names and descriptions
};

/// Gives each option its values. Returns the text to print if the words ask for --help or
/// --version. Errors are of kind WrongCall.
Result<Flag> parseOptions(const Usage& usage, Options& options, std::span<const std::string> words);

/// --json and --quiet, which every command takes.
void addCommandOptions(Options& options, bool& json, bool& quiet);
/// For words that may not parse, since their failure is to be printed as JSON too.
bool asksForJson(std::span<const std::string> words);
/// The `error` member of a failure's object.
Json errorJson(const Error& error);
/// The line that --json prints for a failure.
std::string failureJson(const Error& error);
/// 2 for a wrong call, and otherwise 1.
int exitStatusOf(const Error& error);

}  // namespace lowerdeck
