#include "compiler_core/boards/board_profile.h"

#include <charconv>
#include <cmath>

#include "compiler_core/base/text.h"
#include "compiler_core/boards/board.h"

namespace lowerdeck {

Result<BoardProfile> loadProfile(std::string_view nameOrPath) {
    const Board board = LD_TRY(loadBoard(nameOrPath));
    BoardProfile profile{.name = namesBoardFile(nameOrPath)
                                     ? resolvedPath(std::string(nameOrPath), {}).native()
                                     : board.name,
                         .title = board.title,
                         .targets = board.targets,
                         .clockHz = board.clockHz,
                         .memory = board.memory};
    if (!board.memoryModes.empty()) profile.options["memory_mode"] = board.memoryModes.front();
    if (!board.cortexMKernels.empty()) profile.options["cortex_m_kernels"] = board.cortexMKernels;
    if (const std::optional<bool> helium = hasHelium(board.cpu))
        profile.options["helium"] = fmt::format("{}", *helium);
    return profile;
}

bool namesBoardFile(std::string_view name) {
    return name.ends_with(".json") || contains(name, "/");
}

std::optional<bool> hasHelium(std::string_view core) {
    const std::string name = lowered(core);
    if (!name.starts_with("cortex-m")) return {};
    return name.starts_with("cortex-m52") || name.starts_with("cortex-m55") ||
           name.starts_with("cortex-m85");
}

std::optional<std::uint64_t> parsedAmount(std::string text) {
    std::erase_if(text, [](char letter) { return letter == '_' || letter == ' '; });
    if (lowered(text).starts_with("0x")) return toNumber<std::uint64_t>(text.substr(2), 16);
    const char* end = text.data() + text.size();
    double number = 0;
    const auto read = std::from_chars(text.data(), end, number);
    if (read.ec != std::errc() || std::isnan(number) || number < 0) return {};
    const std::string unit = lowered({read.ptr, end});
    for (const std::string prefix : {"", "k", "m", "g"}) {
        const bool isIt = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
        if (isIt && number < 0x1p62) return static_cast<std::uint64_t>(number);
        number *= 1024;
    }
    return {};
}

}  // namespace lowerdeck
