#include "compiler_core/recipe/board_settings.h"

#include "compiler_core/boards/board.h"
#include "compiler_core/recipe/value_format.h"

namespace lowerdeck {
namespace {

Json profileJson(const BoardProfile& board, const Path& folder) {
    std::string name = board.name;
    if (namesBoardFile(name)) name = storedPath(name, folder);
    if (namesBoardFile(board.name) && !namesBoardFile(name)) name.insert(0, "./");
    const BoardMemory& memory = board.memory;
    return {{"name", name},
            {"title", board.title},
            {"targets", board.targets},
            {"options", board.options},
            {"clock_mhz", board.clockHz / 1e6},
            {"memory",
             {{"ram", memory.ram},
              {"slow_ram", memory.slowRam},
              {"program", memory.program},
              {"method_pool", memory.methodPool},
              {"temp_pool", memory.tempPool},
              {"copies_inputs", memory.copiesInputs}}}};
}

/// A board's name or file, or the copy that a saved recipe holds.
Result<BoardProfile> readProfile(const Json& json, const Path& folder) {
    const auto located = [&](const std::string& name) {
        return namesBoardFile(name) ? resolvedPath(name, folder).native() : name;
    };
    if (json.is_string()) return loadProfile(located(json.get<std::string>()));
    LD_TRY(requireKeys(json, {"name", "title", "targets", "options", "clock_mhz", "memory"}));
    BoardProfile board;
    LD_TRY(readMember(json, "name", board.name));
    board.title = board.name;
    board.name = located(board.name);
    LD_TRY(readMember(json, "title", board.title));
    LD_TRY(readMember(json, "targets", board.targets));
    if (const Json* options = memberOf(json, "options")) {
        if (!options->is_object()) return fail("\"{}\" must be an object", "options");
        for (const auto& option : options->items())
            LD_TRY(readMember(*options, option.key(), board.options[option.key()]));
    }
    double megahertz = 0;
    LD_TRY(readMember(json, "clock_mhz", megahertz));
    if (megahertz < 0) return fail("\"clock_mhz\" must not be negative");
    board.clockHz = megahertz * 1e6;
    LD_TRY(readMemory(json, board.memory));
    return board;
}

template <auto Member>
Setting<Recipe> limitSetting(const std::string& key, const std::string& flag, std::string help) {
    formats::Format<std::uint64_t> size{"SIZE", "a size such as 65536, 256K or 2M"};
    size.parse = [](std::string_view text) {
        const std::optional<std::uint64_t> bytes = parsedAmount(std::string(text));
        return bytes > 0 ? bytes : std::nullopt;
    };
    size.print = [](std::uint64_t bytes) {
        return bytes % 1024 == 0 ? fmt::format("{}K", bytes / 1024) : std::to_string(bytes);
    };
    size.write = [](std::uint64_t bytes, const Path&) { return Json(bytes); };
    size.read = [parse = size.parse, expected = size.expected](
                    const Json& object, const std::string& name, const Path&,
                    std::uint64_t& bytes) -> Result<void> {
        const Json& json = object[name];
        const std::string text = json.is_string() ? json.get<std::string>() : json.dump();
        bytes = parse(text).value_or(0);
        return bytes > 0 ? Result<void>()
                         : fail("\"{}\" must be {}, not '{}'", name, expected, text);
    };
    Setting<Recipe> row =
        formats::single<Recipe, Member>(key, flag, formats::orNone(size), std::move(help));
    row.omitsDefault = true;
    return row;
}

}  // namespace

Recipe withBoard(Recipe recipe, BoardProfile board) {
    const bool stays = recipe.target != Recipe().target && isAmong(recipe.target, board.targets);
    if (!stays && !board.targets.empty()) recipe.target = lowered(board.targets.front());
    recipe.board = std::move(board);
    return recipe;
}

Setting<Recipe> boardSetting() {
    const auto choose = [](const std::string& name, Recipe& recipe) -> Result<void> {
        recipe.board.reset();
        if (name != "none") recipe = withBoard(std::move(recipe), LD_TRY(loadProfile(name)));
        return {};
    };
    return {
        .key = "board",
        .options = {{"--board", "NAME|FILE",
                     "The board to fit, which gives the target; see lowerdeck-cli boards", choose}},
        .read = [](const Json& object, const Path& folder, Recipe& recipe) -> Result<void> {
            recipe = withBoard(std::move(recipe), LD_TRY_IN(fail("in \"{}\"", "board"),
                                                            readProfile(object["board"], folder)));
            return {};
        },
        .write =
            [](const Recipe& recipe, const Path& folder) {
                return recipe.board ? profileJson(*recipe.board, folder) : Json();
            },
        .print =
            [](const Recipe& recipe, SettingFlags& flags) {
                if (!recipe.board || recipe.board->name.empty()) return;
                flags.add("--board", recipe.board->name);
                // The target's own row says nothing of its default, which the board would replace.
                if (recipe.target == Recipe().target) flags.add("--target", recipe.target);
            },
        .copy = [](const Recipe& from, Recipe& to) { to.board = from.board; },
        .omitsDefault = true};
}

Setting<Recipe> maxRamSetting() {
    return limitSetting<&Recipe::maxRam>("max_ram", "--max-ram",
                                         "The RAM to fit, in place of the board's: 256K");
}

Setting<Recipe> maxFlashSetting() {
    return limitSetting<&Recipe::maxFlash>("max_flash", "--max-flash",
                                           "The flash to fit, in place of the board's: 2M");
}

}  // namespace lowerdeck
