#pragma once

#include "app/cli/session/command.h"

namespace lowerdeck::cli {

/// Every command, in the order of the help.
CommandTable commandTable();

/// Parses the words after the program's name, passes the overwrite guard, and runs the command.
Result<void> runCommandLine(const std::vector<std::string>& words, Console& console);

}  // namespace lowerdeck::cli
