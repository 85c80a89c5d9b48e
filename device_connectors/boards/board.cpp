#include "device_connectors/boards/board.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "device_connectors/boards/board_format.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

Path builtInFolder() {
    const Result<Path> folder = findResource("boards");
    return folder ? *folder : Path();
}

bool isSameFile(const Path& one, const Path& other) {
    std::error_code ignored;
    return fs::equivalent(one, other, ignored);
}

/// By name. `hidden` is left out, so that a user's board may extend the one that it hides.
std::map<std::string, Path> boardFiles(const std::vector<Path>& folders, const Path& hidden = {}) {
    std::map<std::string, Path> files;
    for (const Path& folder : folders) {
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; entry != end;
             entry.increment(error)) {
            const Path& file = entry->path();
            if (file.extension() == ".json" && !isSameFile(file, hidden)) {
                files.emplace(lowered(file.stem().native()), file);
            }
        }
    }
    return files;
}

/// `from` is the file that names the board, if one does.
Result<Path> findBoard(std::string_view name, const std::vector<Path>& folders, const Path& from) {
    if (name.ends_with(".json") || name.find('/') != std::string_view::npos) {
        return from.parent_path() / name;
    }
    std::vector<std::string> names;
    for (const auto& [known, file] : boardFiles(folders, from)) {
        if (known == lowered(name)) return file;
        names.push_back(known);
    }
    if (const auto nearest = nearestWord(name, names)) {
        return fail("there is no board '{}'; did you mean '{}'?", name, *nearest)
            .as(ErrorKind::WrongCall);
    }
    return fail("there is no board '{}'; name a .json file or one of {}", name, joined(names))
        .as(ErrorKind::WrongCall);
}

Result<Board> readBoard(const Path& file, const std::vector<Path>& folders, int depth);

Result<Board> boardIn(const Json& json, const Path& file, const std::vector<Path>& folders,
                      int depth) {
    constexpr int deepest = 5;
    LD_TRY(requireFormat(json, "lowerdeck-board", 1));
    std::optional<std::string> base;
    LD_TRY(readMember(json, "extends", base));
    if (base && depth == deepest) return fail("boards extend each other in a circle");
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
    Result<Board> board = boardIn(LD_TRY(readJsonFile(file)), file, folders, depth);
    if (!board) return fail("cannot read the board '{}'", file).because(board.error());
    return board;
}

}  // namespace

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

}  // namespace lowerdeck
