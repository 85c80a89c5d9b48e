#include "app/cli/firmware/firmware_verbs.h"

#include "app/cli/session/call_checks.h"
#include "app/cli/session/session.h"
#include "app/workbench/firmware/firmware.h"
#include "app/workbench/firmware/firmware_reports.h"
#include "app/workbench/models/finished_files.h"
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
    return session.show(report::firmwareReport(flags.folder, LD_TRY(exportFiles(session, flags))));
}

Result<void> boards(Session& session, const Flag& name) {
    if (name) return session.show(report::boardReport(LD_TRY(loadBoard(*name))));
    const BoardList list = listBoards();
    return session.show(report::boardsReport(list.boards), list.problems);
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
