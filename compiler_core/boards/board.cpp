#include "compiler_core/boards/board.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "compiler_core/base/file_system.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

using Names = std::vector<std::string>;

template <typename Number>
Result<void> readAmount(const Json& object, std::string_view key, Number& value) {
    const Json* member = memberOf(object, key);
    if (member == nullptr) return {};
    const auto amount =
        parsedAmount(member->is_string() ? member->get<std::string>() : member->dump());
    if (!amount) {
        return fail(R"("{}" must be a number, or text such as "512 KiB" or "0x20000000", not {})",
                    key, jsonText(*member));
    }
    if (!std::in_range<Number>(*amount)) return fail("\"{}\" does not fit in 32 bits", key);
    value = static_cast<Number>(*amount);
    return {};
}

/// Reads a member that is an object, and names it in an error.
template <typename Read>
Result<void> readSection(const Json& object, std::string_view key, const Names& keys, Read read) {
    const Json* section = memberOf(object, key);
    if (section == nullptr) return {};
    Result<void> done = requireKeys(*section, keys);
    if (done) done = read(*section);
    return done ? done : fail("in \"{}\"", key).because(done.error());
}

Result<void> readKind(const Json& json, BoardKind& kind) {
    std::string name(toString(kind));
    LD_TRY(readMember(json, "kind", name));
    for (const BoardKind known :
         {BoardKind::Linux, BoardKind::Android, BoardKind::Microcontroller}) {
        if (lowered(name) != toString(known)) continue;
        kind = known;
        return {};
    }
    return fail(R"("kind" must be "linux", "android" or "microcontroller", not "{}")", name);
}

Result<void> readRange(const Json& json, std::string_view key, AddressRange& range) {
    return readSection(json, key, {"address", "size"}, [&](const Json& section) -> Result<void> {
        LD_TRY(readAmount(section, "address", range.address));
        return readAmount(section, "size", range.size);
    });
}

Result<void> readDebug(const Json& json, const Path& folder, DebugLayout& debug) {
    LD_TRY(readRange(json, "program", debug.program));
    LD_TRY(readRange(json, "inputs", debug.inputs));
    LD_TRY(readRange(json, "outputs", debug.outputs));
    LD_TRY(readMember(json, "finished", debug.finished));
    LD_TRY(readMember(json, "faults", debug.faults));
    std::optional<std::string> firmware;
    LD_TRY(readMember(json, "firmware", firmware));
    if (firmware) debug.tool.clear();
    LD_TRY(readMember(json, "tool", debug.tool));
    if (!firmware) return {};
    const bool asWritten = firmware->empty() || !debug.tool.empty();
    debug.firmware = asWritten ? Path(*firmware) : resolvedPath(*firmware, folder);
    return {};
}

/// `choices` are the sets of fields that the pattern may have, each sorted.
Result<LinePattern> patternWith(const std::string& text, const std::vector<Names>& choices) {
    LinePattern pattern = LD_TRY(LinePattern::parse(text));
    if (choices.empty() || isAmong(pattern.fieldNames(), choices)) return pattern;
    Names alternatives;
    for (const Names& names : choices) alternatives.push_back("{" + joined(names, "} and {") + "}");
    return fail("\"{}\" must hold {}, and no other field", text, joined(alternatives, " or "));
}

Result<void> readPatterns(const Json& json, std::string_view key, const std::vector<Names>& choices,
                          std::vector<LinePattern>& patterns) {
    std::optional<Names> texts;
    LD_TRY(readMember(json, key, texts));
    if (!texts) return {};
    patterns.clear();
    for (const std::string& text : *texts) patterns.push_back(LD_TRY(patternWith(text, choices)));
    return {};
}

Result<void> readCounters(const Json& json, std::vector<CounterPattern>& counters) {
    const Json* list = memberOf(json, "counters");
    if (list == nullptr) return {};
    if (!list->is_array()) return fail("\"counters\" must be a list");
    counters.clear();
    for (const Json& item : *list) {
        LD_TRY(requireKeys(item, {"name", "unit", "pattern"}));
        CounterPattern counter;
        std::string text;
        LD_TRY(readMember(item, "name", counter.name));
        LD_TRY(readMember(item, "unit", counter.unit));
        LD_TRY(readMember(item, "pattern", text));
        if (counter.name.empty() || text.empty()) {
            return fail(R"(a counter needs a "name" and a "pattern")");
        }
        counter.pattern = LD_TRY(patternWith(text, {Names{"count"}}));
        counters.push_back(std::move(counter));
    }
    return {};
}

Result<void> readConsole(const Json& json, Board& board) {
    ConsolePatterns& console = board.console;
    LD_TRY(readAmount(json, "baud", board.baud));
    LD_TRY(readPatterns(json, "started", {}, console.started));
    LD_TRY(readPatterns(json, "finished", {}, console.finished));
    LD_TRY(readPatterns(json, "failures", {}, console.failures));
    LD_TRY(readPatterns(json, "times", {{"s"}, {"ms"}, {"us"}, {"ns"}, {"cycles"}}, console.times));
    LD_TRY(readPatterns(json, "clock", {Names{"hz"}, Names{"mhz"}}, console.clock));
    LD_TRY(readPatterns(json, "outputs", {Names{"index", "output", "value"}}, console.outputs));
    LD_TRY(readPatterns(json, "program_size", {Names{"bytes"}}, console.programSize));
    LD_TRY(readPatterns(json, "etdump", {Names{"base64"}}, console.etdump));
    return readCounters(json, console.counters);
}

/// Sets what one file states, and leaves the rest of `board` as it is.
Result<void> readBoardKeys(const Json& json, const Path& folder, Board& board) {
    LD_TRY(requireKeys(json, {"format",
                              "version",
                              "extends",
                              "title",
                              "kind",
                              "chip",
                              "cpu",
                              "targets",
                              "backends",
                              "kernels",
                              "memory_modes",
                              "runtime",
                              "cortex_m_kernels",
                              "memory",
                              "clock_mhz",
                              "console",
                              "debug",
                              "qemu_machine",
                              "program_section",
                              "pool_section",
                              "slow_section",
                              "ram_program_section"}));
    LD_TRY(readMember(json, "title", board.title));
    LD_TRY(readKind(json, board.kind));
    LD_TRY(readMember(json, "chip", board.chip));
    LD_TRY(readMember(json, "cpu", board.cpu));
    LD_TRY(readMember(json, "targets", board.targets));
    LD_TRY(readMember(json, "backends", board.backends));
    LD_TRY(readMember(json, "kernels", board.kernels));
    LD_TRY(readMember(json, "memory_modes", board.memoryModes));
    LD_TRY(readMember(json, "runtime", board.runtime));
    LD_TRY(readMember(json, "cortex_m_kernels", board.cortexMKernels));
    LD_TRY(readMember(json, "qemu_machine", board.qemuMachine));
    LD_TRY(readMember(json, "program_section", board.programSection));
    LD_TRY(readMember(json, "ram_program_section", board.ramProgramSection));
    LD_TRY(readMember(json, "pool_section", board.poolSection));
    LD_TRY(readMember(json, "slow_section", board.slowSection));
    LD_TRY(readMemory(json, board.memory));
    std::optional<double> megahertz;
    LD_TRY(readMember(json, "clock_mhz", megahertz));
    if (megahertz) board.clockHz = *megahertz * 1e6;
    LD_TRY(readSection(json, "console",
                       {"baud", "started", "finished", "failures", "times", "clock", "outputs",
                        "program_size", "etdump", "counters"},
                       [&](const Json& section) { return readConsole(section, board); }));
    return readSection(json, "debug",
                       {"program", "inputs", "outputs", "finished", "faults", "firmware", "tool"},
                       [&](const Json& section) {
                           if (!board.debug) board.debug.emplace();
                           return readDebug(section, folder, *board.debug);
                       });
}

/// What only a whole description, with all that it extends, can get wrong.
Result<void> requireComplete(const Board& board) {
    if (board.clockHz < 0) return fail("\"clock_mhz\" must not be negative");
    // These go into the emulator's command line and into source code.
    for (const auto& [key, name] : {std::pair("qemu_machine", board.qemuMachine),
                                    std::pair("program_section", board.programSection),
                                    std::pair("ram_program_section", board.ramProgramSection),
                                    std::pair("pool_section", board.poolSection),
                                    std::pair("slow_section", board.slowSection)}) {
        if (lowered(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") !=
            std::string::npos) {
            return fail(R"("{}" must be a plain name, not "{}")", key, name);
        }
    }
    if (!board.debug) return {};
    if (board.debug->finished.empty()) return fail(R"("debug" lacks "finished")");
    const std::map<std::string, AddressRange> ranges{{"program", board.debug->program},
                                                     {"inputs", board.debug->inputs},
                                                     {"outputs", board.debug->outputs}};
    const auto end = [](AddressRange range) { return std::uint64_t{range.address} + range.size; };
    for (const auto& [name, range] : ranges) {
        if (range.size == 0) return fail(R"("debug" lacks an address and a size for "{}")", name);
        if (end(range) > 1ULL << 32U) return fail("\"{}\" ends beyond 32-bit addresses", name);
        for (const auto& [otherName, other] : ranges) {
            if (name < otherName && range.address < end(other) && other.address < end(range)) {
                return fail(R"(the addresses of "{}" and "{}" overlap)", name, otherName);
            }
        }
    }
    return {};
}

Path builtInFolder() {
    const Result<Path> folder = findResource("boards");
    return folder ? *folder : Path();
}

bool isSameFile(const Path& one, const Path& other) {
    std::error_code ignored;
    return equivalent(one, other, ignored);
}

/// By name. `hidden` is left out, so that a user's board may extend the one that it hides.
std::map<std::string, Path> boardFiles(const std::vector<Path>& folders, const Path& hidden = {}) {
    std::map<std::string, Path> files;
    for (const Path& folder : folders) {
        for (const Path& file : folderEntries(folder)) {
            if (file.extension() == ".json" && !isSameFile(file, hidden)) {
                files.emplace(lowered(file.stem().native()), file);
            }
        }
    }
    return files;
}

/// `from` is the file that names the board, if one does.
Result<Path> findBoard(std::string_view name, const std::vector<Path>& folders, const Path& from) {
    if (namesBoardFile(name)) return from.parent_path() / name;
    std::vector<std::string> names;
    for (const auto& [known, file] : boardFiles(folders, from)) {
        if (known == lowered(name)) return file;
        names.push_back(known);
    }
    if (const auto nearest = nearestWord(name, names))
        return wrongCall("there is no board '{}'; did you mean '{}'?", name, *nearest);
    return wrongCall("there is no board '{}'; name a .json file or one of {}", name, joined(names));
}

Result<Board> readBoard(const Path& file, const std::vector<Path>& folders, int depth);

Result<Board> boardIn(const Json& json, const Path& file, const std::vector<Path>& folders,
                      int depth) {
    constexpr int maxDepth = 5;
    LD_TRY(requireFormat(json, "lowerdeck-board", 1));
    std::optional<std::string> base;
    LD_TRY(readMember(json, "extends", base));
    if (base && depth == maxDepth) return fail("boards extend each other in a circle");
    Board board;
    if (base)
        board = LD_TRY(readBoard(LD_TRY(findBoard(*base, folders, file)), folders, depth + 1));
    board.name = file.stem();
    board.title.clear();
    board.file = file;
    board.builtIn = isSameFile(file.parent_path(), builtInFolder());
    LD_TRY(readBoardKeys(json, file.parent_path(), board));
    if (board.title.empty()) board.title = board.name;
    LD_TRY(requireComplete(board));
    return board;
}

Result<Board> readBoard(const Path& file, const std::vector<Path>& folders, int depth) {
    return LD_TRY_IN(fail("cannot read the board '{}'", file),
                     boardIn(LD_TRY(readJsonFile(file)), file, folders, depth));
}

}  // namespace

Result<void> readMemory(const Json& json, BoardMemory& memory) {
    return readSection(json, "memory",
                       {"ram", "slow_ram", "program", "method_pool", "temp_pool", "copies_inputs"},
                       [&](const Json& section) -> Result<void> {
                           LD_TRY(readAmount(section, "ram", memory.ram));
                           LD_TRY(readAmount(section, "slow_ram", memory.slowRam));
                           LD_TRY(readAmount(section, "program", memory.program));
                           LD_TRY(readAmount(section, "method_pool", memory.methodPool));
                           LD_TRY(readAmount(section, "temp_pool", memory.tempPool));
                           return readMember(section, "copies_inputs", memory.copiesInputs);
                       });
}

std::vector<Path> boardFolders() {
    std::vector<Path> folders;
    if (const Result<Path> own = configFolder()) folders.push_back(*own / "boards");
    folders.push_back(builtInFolder());
    return folders;
}

Result<Board> loadBoard(std::string_view nameOrPath, const std::vector<Path>& folders) {
    return readBoard(LD_TRY(findBoard(nameOrPath, folders, {})), folders, 0);
}

BoardList listBoards(const std::vector<Path>& folders) {
    BoardList list;
    for (const auto& [name, file] : boardFiles(folders)) {
        Result<Board> board = readBoard(file, folders, 0);
        if (board) {
            list.boards.push_back(*std::move(board));
        } else {
            list.problems.push_back(board.error());
        }
    }
    return list;
}

std::string_view toString(BoardKind kind) {
    if (kind == BoardKind::Microcontroller) return "microcontroller";
    return kind == BoardKind::Linux ? "linux" : "android";
}

}  // namespace lowerdeck
