#pragma once

#include <memory>

#include "app/cli/session/console.h"
#include "app/options/parser.h"
#include "compiler_core/recipe/value_text.h"

namespace lowerdeck::cli {

/// One call of one command. Its constructor declares its options, which store into its members.
struct Command {
    explicit Command(Console& terminal) : console(terminal) {
        addCommandOptions(options, console.json, console.quiet);
    }
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;
    virtual ~Command() = default;

    // These are called in this order, and the overwrite guard comes right after the first.
    /// Returns the help if the words ask for it.
    virtual Result<Flag> parse(const Usage& usage, std::vector<std::string> words) {
        return parseOptions(usage, options, words);
    }
    /// Finds the mistakes in a call that parses, before they cost time. It writes nothing.
    virtual Result<void> prepare() { return options.guard().checkDestinations(); }
    virtual Result<void> run() = 0;

    Console& console;
    Options options;
};

struct CommandEntry {
    std::string name;
    std::string help;
    std::unique_ptr<Command> (*create)(Console& console) = nullptr;
};

using CommandTable = std::vector<CommandEntry>;

template <typename Type>
std::unique_ptr<Command> create(Console& console) {
    return std::make_unique<Type>(console);
}

/// The upper limit of a flag that counts something.
inline constexpr int maxCount = 1'000'000;

}  // namespace lowerdeck::cli
