#include "app/workbench/firmware/firmware.h"

#include <nlohmann/json.hpp>

#include "app/workbench/deploy/device_fit.h"
#include "app/workbench/deploy/program_facts.h"
#include "compiler_core/data/records.h"
#include "compiler_core/recipe/setting.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/bare_metal/firmware_files.h"
#include "device_connectors/bare_metal/fit.h"

namespace lowerdeck {
namespace {

/// As the calibration data was read, or else as the model says.
bare_metal::Macros preprocessingOf(const Build& build) {
    const DataSource source = build.recipe.calibration.value_or(DataSource());
    DataSource settled{.preprocessing = pixelPreprocessing({source, {}, build.resolved->hints})};
    if (const auto data = build.recipe.calibration ? openFloatSamples(build, source) : Error();
        data && (*data)->facts().preprocessing != Preprocessing())
        settled.preprocessing = (*data)->facts().preprocessing;
    bare_metal::Macros macros;
    for (const Setting<DataSource>& setting : dataSettings()) {
        const Json value = setting.write(settled, {});
        if (value == setting.write({}, {})) continue;
        auto& [name, text] = macros.emplace_back(setting.key, jsonText(value));
        for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
        if (value.is_array()) text = '{' + text.substr(1, text.size() - 2) + '}';
    }
    return macros;
}

/// The board's file says more about its firmware than a recipe keeps, but may be on another
/// computer.
Board boardOf(const Recipe& recipe) {
    Board board{.title = "the limit"};
    if (recipe.board) {
        if (Result<Board> described = loadBoard(recipe.board->name)) board = *std::move(described);
        board.title = recipe.board->title;
    }
    board.memory = roomOf(recipe);
    return board;
}

Result<std::vector<Path>> exportProgram(const Program& program, const Build* build,
                                        const Path& folder, const Recipe& recipe,
                                        const std::string& method) {
    const Board board = boardOf(recipe);
    if (board.kind != BoardKind::Microcontroller)
        return wrongCall("{} is not a microcontroller's board", board.title);
    const Bytes file = Bytes::join(program.pieces);
    const ProgramContents contents = LD_TRY(readProgram(file));
    const ProgramFacts facts = LD_TRY(factsOf(contents, method, build));
    for (const StoredDelegate& delegate : LD_TRY(contents.method(method))->delegates) {
        if (!deviceNeeds(delegate).operatingSystem) continue;
        return fail("no microcontroller has the delegate {}; choose the target cpu, or its NPU's",
                    delegate.id);
    }
    LD_TRY(requireBoardKernels(*LD_TRY(contents.method(method)), build, bare_metal::infoOf(board)));
    LD_TRY(bare_metal::requireFit(facts, file.size(), board));
    return bare_metal::writeFirmwareFiles(
        folder, file, facts, board,
        build != nullptr ? preprocessingOf(*build) : bare_metal::Macros());
}

}  // namespace

Result<std::vector<Path>> exportFirmware(const Build& build, const Path& folder,
                                         const std::string& deviceBoard) {
    LD_TRY(requireUsable(build));
    if (build.plan.isDynamic)
        return exportFirmware(*LD_TRY(pinnedToExample(build)), folder, deviceBoard);
    if (build.program.pieces.empty()) {
        return build.missingTool.value_or(
            fail("the build has not been through its vendor's compiler"));
    }
    Recipe recipe = build.recipe;
    if (!recipe.board && !deviceBoard.empty()) recipe.board = LD_TRY(loadProfile(deviceBoard));
    return exportProgram(build.program, &build, folder, recipe, build.plan.name);
}

Result<std::vector<Path>> exportFirmware(const Program& program, const Path& folder,
                                         const Recipe& recipe, const std::string& method) {
    return exportProgram(program, nullptr, folder, recipe, method);
}

}  // namespace lowerdeck
