#include "device_connectors/bare_metal/gdb_client.h"

#include <algorithm>
#include <set>

namespace lowerdeck::bare_metal {
namespace {

/// A piece of a part that lies within one block.
struct Piece {
    Placed placed;
    std::uint64_t block = 0;
    std::uint64_t flashBlockSize = 0;  // 0 in RAM
};

std::vector<Piece> piecesOf(const GdbClient& gdb, std::span<const Placed> parts) {
    constexpr std::uint64_t ramBlockSize = 32 << 10;
    std::vector<Piece> pieces;
    for (const Placed& part : parts) {
        for (std::uint64_t at = part.address; at < part.end();) {
            const FlashRegion* flash = gdb.flashAt(at);
            const std::uint64_t size = flash != nullptr ? flash->blockSize : ramBlockSize;
            const std::uint64_t block = at - (at - (flash != nullptr ? flash->start : 0)) % size;
            const std::uint64_t end = std::min(block + size, part.end());
            pieces.push_back(
                {{static_cast<std::uint32_t>(at), part.bytes.slice(at - part.address, end - at)},
                 block,
                 flash != nullptr ? size : 0});
            at = end;
        }
    }
    return pieces;
}

/// Two parts may share a block, and erasing it for one takes the other with it.
std::vector<Placed> wholeBlocks(const std::vector<Piece>& pieces,
                                const std::set<std::uint64_t>& wanted) {
    std::map<std::uint64_t, std::string> contents;
    for (const Piece& piece : pieces) {
        if (piece.flashBlockSize == 0 || !wanted.contains(piece.block)) continue;
        std::string& content = contents[piece.block];
        content.resize(piece.flashBlockSize, '\xFF');
        std::ranges::copy(piece.placed.bytes.text(),
                          content.data() + (piece.placed.address - piece.block));
    }
    return transformed<Placed>(contents, [](auto& it) {
        return Placed{static_cast<std::uint32_t>(it.first), Bytes::own(std::move(it.second))};
    });
}

Result<void> requireHeld(GdbClient& gdb, const Placed& placed) {
    if (LD_TRY(gdb.holds(placed))) return {};
    return fail("the memory at {} does not keep what is written to it; check the board's addresses",
                fmt::format("{:#x}", placed.address));
}

}  // namespace

Result<std::size_t> loadImage(GdbClient& gdb, std::span<const Placed> parts, std::string_view step,
                              const Progress& progress) {
    const std::vector<Piece> pieces = piecesOf(gdb, parts);
    std::set<std::uint64_t> staleFlash;
    std::size_t written = 0;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        if (!step.empty()) LD_TRY(progress.report(step, index, pieces.size()));
        if (LD_TRY(gdb.holds(piece.placed))) continue;
        written += piece.placed.bytes.size();
        if (piece.flashBlockSize > 0) {
            staleFlash.insert(piece.block);
            continue;
        }
        LD_TRY(gdb.write(piece.placed));
        LD_TRY(requireHeld(gdb, piece.placed));
    }
    const std::vector<Placed> blocks = wholeBlocks(pieces, staleFlash);
    LD_TRY(gdb.writeFlash(blocks));
    for (const Placed& block : blocks) LD_TRY(requireHeld(gdb, block));
    return written;
}

}  // namespace lowerdeck::bare_metal
