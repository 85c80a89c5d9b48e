#pragma once

#include <string>
#include <string_view>

#include "compiler_core/base/child_process.h"

namespace lowerdeck {

/// One word for a POSIX shell, whatever it holds.
std::string shellQuoted(std::string_view word);
/// The same for people to read: quoted only if it must be.
std::string shellWord(std::string_view word);
/// A line that changes to the command's folder and replaces the shell with the command.
std::string shellLine(const Command& command);

}  // namespace lowerdeck
