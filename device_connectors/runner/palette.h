#pragma once

// Images reach a model as floats that take at most 256 values a channel, so most of their bytes
// need not cross a link. The packed form is a series of runs, and loses nothing. Each run is a
// `RunHeader`, its distinct 32-bit words, and then a byte for each word that indexes those.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

namespace lowerdeck::palette {

using Word = std::uint32_t;
constexpr std::size_t maxColours = 256;

struct RunHeader {
    std::uint32_t colours = 0;
    std::uint32_t words = 0;
};

/// Appends the longest run that `words` begins with, and returns the rest.
inline std::span<const std::byte> appendRun(std::span<const std::byte> words,
                                            std::vector<std::byte>& packed) {
    constexpr std::size_t longestRun = 1 << 16;
    constexpr unsigned slotBits = 12;
    constexpr Word goldenRatio = 0x9E3779B1;
    std::array<std::uint16_t, 1U << slotBits> slots{};  // a colour's index and one, or 0 if free
    std::array<Word, maxColours> colours{};
    std::vector<std::uint8_t> indices(std::min(words.size() / sizeof(Word), longestRun));
    RunHeader run;
    for (; run.words < indices.size(); ++run.words) {
        Word word = 0;
        std::memcpy(&word, &words[run.words * sizeof word], sizeof word);
        std::size_t slot = (word * goldenRatio) >> (32 - slotBits);
        while (slots[slot] != 0 && colours[slots[slot] - 1] != word)
            slot = (slot + 1) % slots.size();
        if (slots[slot] == 0) {
            if (run.colours == maxColours) break;
            colours[run.colours++] = word;
            slots[slot] = run.colours;
        }
        indices[run.words] = slots[slot] - 1;
    }
    const std::array<std::span<const std::byte>, 3> parts{
        std::as_bytes(std::span(&run, 1)), std::as_bytes(std::span(colours).first(run.colours)),
        std::as_bytes(std::span(indices).first(run.words))};
    for (const auto part : parts) packed.insert(packed.end(), part.begin(), part.end());
    return words.subspan(run.words * sizeof(Word));
}

/// Nothing unless it saves a quarter. Other data than images shows that within its first run.
inline std::optional<std::vector<std::byte>> pack(std::span<const std::byte> bytes) {
    if (bytes.empty() || bytes.size() % sizeof(Word) != 0) return std::nullopt;
    std::vector<std::byte> packed;
    for (std::span<const std::byte> rest = bytes; !rest.empty();) {
        rest = appendRun(rest, packed);
        if (packed.size() > (bytes.size() - rest.size()) / 4 * 3) return std::nullopt;
    }
    return packed;
}

/// Nothing unless `packed` holds just `size` bytes.
inline std::optional<std::vector<std::byte>> unpack(std::span<const std::byte> packed,
                                                    std::size_t size) {
    if (size / sizeof(Word) > packed.size()) return std::nullopt;
    std::vector<std::byte> bytes(size);
    std::span<std::byte> rest = bytes;
    while (packed.size() >= sizeof(RunHeader)) {
        RunHeader run;
        std::memcpy(static_cast<void*>(&run), packed.data(), sizeof run);
        packed = packed.subspan(sizeof run);
        const std::size_t tableSize = run.colours * sizeof(Word);
        if (run.colours > maxColours || run.words > rest.size() / sizeof(Word) ||
            tableSize + run.words > packed.size()) {
            return std::nullopt;
        }
        std::array<Word, maxColours> colours{};
        std::memcpy(colours.data(), packed.data(), tableSize);
        for (const std::byte index : packed.subspan(tableSize, run.words)) {
            std::memcpy(rest.data(), &colours[std::to_integer<std::size_t>(index)], sizeof(Word));
            rest = rest.subspan(sizeof(Word));
        }
        packed = packed.subspan(tableSize + run.words);
    }
    if (!packed.empty() || !rest.empty()) return std::nullopt;
    return bytes;
}

}  // namespace lowerdeck::palette
