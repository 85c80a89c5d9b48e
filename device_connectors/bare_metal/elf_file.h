#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler_core/base/files.h"

namespace lowerdeck::bare_metal {

/// Bytes, and where they belong in a target's memory.
struct Placed {
    std::uint32_t address = 0;
    Bytes bytes;

    [[nodiscard]] std::uint64_t end() const { return std::uint64_t{address} + bytes.size(); }
};

/// A firmware for a 32-bit Arm core.
struct ElfFile {
    struct Symbol {
        std::uint32_t address = 0;  // of a function, without its Thumb bit
        std::uint32_t size = 0;
    };

    std::uint32_t entry = 0;
    std::vector<Placed> image;
    /// Variables that are loaded where they are used, so that start-up does not set them again.
    std::vector<Placed> variables;
    std::map<std::string, Symbol, std::less<>> symbols;

    static Result<ElfFile> read(const Path& path);

    [[nodiscard]] std::optional<std::uint32_t> addressOf(std::string_view symbol) const;
    /// "HardFault_Handler (0x6598)", or the address alone.
    [[nodiscard]] std::string describe(std::uint32_t address) const;
    /// The strings in the image that are spelled as kernels are. The registered ones are among
    /// them.
    [[nodiscard]] std::vector<std::string> kernelNames() const;
};

}  // namespace lowerdeck::bare_metal
