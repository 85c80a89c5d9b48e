#include "device_connectors/transport/shell.h"

#include <algorithm>

namespace lowerdeck {

std::string shellQuoted(std::string_view word) {
    std::string quoted = "'";
    for (const char letter : word) {
        // Outside the quotes a backslash means the same to fish, which some users log in with.
        if (letter == '\'' || letter == '\\') {
            quoted += {'\'', '\\', letter, '\''};
        } else {
            quoted += letter;
        }
    }
    return quoted + '\'';
}

std::string shellWord(std::string_view word) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("-_./:=,+").find(letter) != std::string_view::npos;
    };
    return !word.empty() && std::ranges::all_of(word, isPlain) ? std::string(word)
                                                               : shellQuoted(word);
}

std::string shellLine(const Command& command) {
    std::string line;
    if (!command.workingFolder.empty()) {
        line = "cd " + shellQuoted(command.workingFolder.native()) + " && ";
    }
    // Not through `env`, which takes a program with "=" in its path for a variable.
    for (const auto& [name, value] : command.environment) {
        line += fmt::format("export {}={} && ", shellQuoted(name), shellQuoted(value));
    }
    line += "exec " + shellQuoted(command.program);
    for (const std::string& argument : command.arguments) line += ' ' + shellQuoted(argument);
    return line;
}

}  // namespace lowerdeck
