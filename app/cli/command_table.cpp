#include "app/cli/command_table.h"

#include <algorithm>
#include <new>

#include "app/cli/commands/commands.h"
#include "app/cli/scripts/script.h"
#include "app/cli/serve.h"

namespace lowerdeck::cli {
namespace {

Result<void> runWithoutCommand(const CommandTable& table, const std::vector<std::string>& words,
                               Console& console) {
    Usage usage{"lowerdeck-cli",
                "Compiles exported PyTorch models into ExecuTorch programs, and runs them."};
    for (const CommandEntry& entry : table) usage.commands.emplace_back(entry.name, entry.help);
    Options none;
    if (const Flag help = LD_TRY(parseOptions(usage, none, words))) return console.print(*help);
    return wrongCall("name a command, such as compile, evaluate, run or inspect; see --help");
}

Result<void> runEntry(const CommandEntry& entry, const std::vector<std::string>& words,
                      Console& console) {
    const std::unique_ptr<Command> command = entry.create(console);
    const Usage usage{"lowerdeck-cli " + entry.name, entry.help};
    if (const Flag help = LD_TRY(command->parse(usage, {words.begin() + 1, words.end()})))
        return console.print(*help);
    LD_TRY(command->options.guard().check());
    LD_TRY(command->prepare());
    return command->run();
}

}  // namespace

CommandTable commandTable() {
    CommandTable table;
    for (const CommandTable& part : {buildCommands(),
                                     diagnosisCommands(),
                                     experimentCommands(),
                                     exportCommands(),
                                     deviceCommands(),
                                     toolCommands(),
                                     {serveCommand()},
                                     {armScript(), nxpScript(), qualcommScript()}})
        appendRange(table, part);
    return table;
}

Result<void> runCommandLine(const std::vector<std::string>& words, Console& console) {
    console.json = asksForJson(words);
    const CommandTable table = commandTable();
    const auto entry = std::ranges::find(table, words.empty() ? "" : words[0], &CommandEntry::name);
    if (entry == table.end()) return runWithoutCommand(table, words, console);
    try {
        return runEntry(*entry, words, console);
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory for '{}'", joined(words, " "));
    } catch (const std::exception& error) {
        return fail("an internal error stopped '{}': {}", joined(words, " "), error.what());
    }
}

}  // namespace lowerdeck::cli
