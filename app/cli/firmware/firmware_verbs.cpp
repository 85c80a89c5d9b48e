#include "app/cli/firmware/firmware_verbs.h"

#include <nlohmann/json.hpp>

#include "app/cli/reports/table.h"
#include "app/cli/session/call_checks.h"
#include "app/cli/session/session.h"
#include "app/workbench/firmware/firmware.h"
#include "app/workbench/models/finished_files.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"
#include "device_connectors/boards/board.h"

namespace lowerdeck::cli {
namespace {

struct FirmwareFlags {
    std::string folder;
    std::string board;
};

Result<std::vector<Path>> exportFiles(Session& session, const FirmwareFlags& flags) {
    const Invocation& call = session.call();
    const std::string& file = call.source.location;
    if (flags.folder.empty()) return fail("-o needs a folder's name").as(ErrorKind::WrongCall);
    if (!flags.board.empty()) LD_TRY(loadBoard(flags.board));  // before the slow part
    if (kindOfFile(file) == FileKind::Program) {
        if (call.recipe != RecipeFlags() || call.source != ModelSource{file} ||
            call.intermediates || call.modelExplorer) {
            return fail("recipe and model flags apply to a model, and '{}' is not one", file)
                .as(ErrorKind::WrongCall);
        }
        const ProgramFile opened = LD_TRY(openProgram(file));
        return exportFirmware(opened.program, flags.folder, flags.board,
                              call.method.value_or(defaultMethod(opened.contents)));
    }
    if (call.method) {
        return fail("--method applies to a program, and '{}' is not one", file)
            .as(ErrorKind::WrongCall);
    }
    LD_TRY(requireFittingCall(call));
    const BuildPtr placed = LD_TRY(session.place(LD_TRY(recipeOf(call.recipe, call.data))));
    return exportFirmware(*LD_TRY(session.finish(placed)), flags.folder, flags.board);
}

Result<void> firmware(Session& session, const FirmwareFlags& flags) {
    Table table("lr");
    Json files = Json::array();
    for (const Path& file : LD_TRY(exportFiles(session, flags))) {
        std::error_code gone;
        table.add({file.filename(), sizeText(std::filesystem::file_size(file, gone))});
        files.push_back(file.native());
    }
    return session.console().print(
        session.call().json ? jsonText({{"folder", flags.folder}, {"files", files}}) + '\n'
                            : fmt::format("In {}\n{}", printable(flags.folder), table.text()));
}

Json jsonOf(const Board& board) {
    const auto stated = [](auto amount) { return amount > 0 ? Json(amount) : Json(); };
    return {{"name", board.name},
            {"title", board.title},
            {"kind", toString(board.kind)},
            {"file", board.file.native()},
            {"built_in", board.builtIn},
            {"chip", board.chip},
            {"cpu", board.cpu},
            {"targets", board.targets},
            {"clock_hz", stated(board.clockHz)},
            {"ram_bytes", stated(board.memory.ram)},
            {"program_bytes", stated(board.memory.program)},
            {"method_pool_bytes", stated(board.memory.methodPool)},
            {"temp_pool_bytes", stated(board.memory.tempPool)}};
}

std::string detailsOf(const Board& board) {
    Table table("ll");
    const auto add = [&](const char* label, const std::string& text) {
        if (!text.empty()) table.add({label, text});
    };
    const auto size = [](std::uint64_t bytes) { return bytes > 0 ? sizeText(bytes) : ""; };
    add("file", board.file);
    add("kind", std::string(toString(board.kind)));
    add("chip", board.chip);
    add("CPU", board.cpu);
    add("clock", board.clockHz > 0 ? fmt::format("{:g} MHz", board.clockHz / 1e6) : "");
    add("targets", joined(board.targets));
    add("memory modes", joined(board.memoryModes));
    add("RAM", size(board.memory.ram));
    add("program", size(board.memory.program));
    add("method pool", size(board.memory.methodPool));
    add("temp pool", size(board.memory.tempPool));
    return fmt::format("{}: {}\n{}", printable(board.name), printable(board.title), table.text());
}

Result<void> boards(Session& session, const Flag& name) {
    BoardList list;
    if (name) {
        list.boards.push_back(LD_TRY(loadBoard(*name)));
    } else {
        list = listBoards();
    }
    for (const Error& problem : list.problems) session.warnOnce(problem.message());
    Table table("llll");
    Json described = Json::array();
    for (const Board& board : list.boards) {
        table.add({board.name, board.title, joined(board.targets), board.builtIn ? "" : "yours"});
        described.push_back(jsonOf(board));
    }
    if (session.call().json)
        return session.console().print(jsonText({{"boards", described}}) + '\n');
    if (name) return session.console().print(detailsOf(list.boards.front()));
    return session.console().print(fmt::format("{}\nYour own go into {}.\n", table.text(),
                                               printable(boardFolders().front().native())));
}

}  // namespace

void declareFirmwareVerbs(CLI::App& program, Invocation& call) {
    const auto flags = std::make_shared<FirmwareFlags>();
    CLI::App& exporting =
        declareOwnVerb(program, call, "firmware",
                       "Export a model or a .pte as sources for a microcontroller's firmware",
                       [flags](Session& session) { return firmware(session, *flags); });
    addText(exporting, "MODEL", "", call.source.location, std::string(modelHelp) + "; or a .pte");
    addText(exporting, "-o,--output", "DIR", flags->folder, "The folder to write into");
    addText(exporting, "--board", "NAME|FILE", flags->board, "Refuse what does not fit this board");
    addText(exporting, "--method", "NAME", call.method, "Of a .pte (default forward)");
    setRequired(exporting, "MODEL");
    setRequired(exporting, "--output");
    declareBuilding(exporting, call);

    const auto name = std::make_shared<Flag>();
    CLI::App& listing = declareOwnVerb(program, call, "boards",
                                       "List the board descriptions, or check and show one",
                                       [name](Session& session) { return boards(session, *name); });
    addText(listing, "BOARD", "", *name, "A board's name or file");
}

}  // namespace lowerdeck::cli
