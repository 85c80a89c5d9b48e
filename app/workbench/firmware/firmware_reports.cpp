#include "app/workbench/firmware/firmware_reports.h"

namespace lowerdeck::report {
namespace {

Table boardTable(const std::vector<Board>& boards) {
    Table table{.columns = {{"name", "name"},
                            {"title", "title"},
                            {"kind", "kind"},
                            {"file", "file"},
                            {"chip", "chip"},
                            {"CPU", "cpu"},
                            {"targets", "targets"},
                            {"memory modes", "memory_modes"},
                            {"clock", "clock_hz"},
                            {"RAM", "ram_bytes"},
                            {"slow RAM", "slow_ram_bytes"},
                            {"program", "program_bytes"},
                            {"method pool", "method_pool_bytes"},
                            {"temp pool", "temp_pool_bytes"}}};
    for (const Board& board : boards) {
        const Text clock = tr("%1 MHz", number(board.clockHz / 1e6)).valued(board.clockHz);
        table.add({board.name, board.title, toString(board.kind), board.file.native(), board.chip,
                   board.cpu, names(board.targets), names(board.memoryModes),
                   board.clockHz > 0 ? clock : Text(), knownBytes(board.memory.ram),
                   knownBytes(board.memory.slowRam), knownBytes(board.memory.program),
                   knownBytes(board.memory.methodPool), knownBytes(board.memory.tempPool)});
    }
    return table;
}

}  // namespace

Report firmwareReport(const std::string& folder, const std::vector<Path>& files) {
    Table table;
    Json paths = Json::array();
    for (const Path& file : files) {
        std::error_code gone;
        table.add({file.filename().native(), bytes(std::filesystem::file_size(file, gone))});
        paths.push_back(file.native());
    }
    return {"In " + folder, {{{}, std::move(table)}}, {{"folder", folder}, {"files", paths}}};
}

Report boardsReport(const std::vector<Board>& boards) {
    Table table;
    Json json = rowsJson(boardTable(boards));
    for (const Board& board : boards) {
        json[table.rows.size()]["built_in"] = board.builtIn;
        table.add({board.name, board.title, names(board.targets), board.builtIn ? "" : "yours"});
    }
    return {{},
            {{{}, std::move(table), {"Your own go into " + boardFolders().front().native() + '.'}}},
            {{"boards", std::move(json)}}};
}

Report boardReport(const Board& board) {
    const Table row = boardTable({board});
    Table facts;
    for (std::size_t column = 2; column < row.columns.size(); ++column)
        facts.addFact(row.columns[column].title, row.cell(0, column));
    return {board.name + ": " + board.title, {{{}, std::move(facts)}}, boardsReport({board}).data};
}

}  // namespace lowerdeck::report
