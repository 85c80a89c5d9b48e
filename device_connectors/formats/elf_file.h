#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler_core/base/files.h"

namespace lowerdeck {

/// Bytes, and where they belong in a target's memory.
struct Placed {
    std::uint32_t address = 0;
    Bytes bytes;

    [[nodiscard]] std::uint64_t end() const { return std::uint64_t{address} + bytes.size(); }
};

/// A runner, a library or a firmware. It cannot be asked what it can do, and is often built for
/// another processor, so that is read from its file.
struct ElfFile {
    struct Symbol {
        std::uint32_t address = 0;  // of a function, without its Thumb bit
        std::uint32_t size = 0;
    };

    Bytes content;
    Bytes loaded;     // without the debug information, which names variables as flags are named
    std::string abi;  // as Android names it: "arm64-v8a"
    std::vector<std::string> libraries;  // that it is linked against

    // Only of a file for a 32-bit Arm core.
    std::uint32_t entry = 0;
    std::vector<Placed> image;
    /// Variables that are loaded where they are used, so that start-up does not set them again.
    std::vector<Placed> variables;
    std::map<std::string, Symbol, std::less<>> symbols;

    /// Errors say what is wrong with "it".
    static Result<ElfFile> parse(const Bytes& content);
    static Result<ElfFile> read(const Path& path);
    /// Fails unless it can be loaded into a 32-bit Arm core.
    static Result<ElfFile> readFirmware(const Path& path);

    [[nodiscard]] std::optional<std::uint32_t> addressOf(std::string_view symbol) const;
    /// "HardFault_Handler (0x6598)", or the address alone.
    [[nodiscard]] std::string describe(std::uint32_t address) const;
    /// The strings that look like the names of kernels and delegates. The registered ones are
    /// among them.
    [[nodiscard]] std::vector<std::string> kernelNames() const;
    [[nodiscard]] std::vector<std::string> backendNames() const;
};

/// Whether it is one that every system has, and which so holds nothing of ExecuTorch.
bool isSystemLibrary(std::string_view name);

/// Whether the file has this C string, as it does for each of its flags.
bool holdsString(const Bytes& file, std::string_view text);

}  // namespace lowerdeck
