#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/result.h"

// What a vendor's runner can do, read from its file. It has no way to be asked, and is often built
// for another processor.

namespace lowerdeck::batch {

struct Executable {
    std::string abi;                     // as Android names it: "arm64-v8a"
    std::vector<std::string> libraries;  // that it is linked against
    std::size_t loadedBytes =
        0;  // debug information follows, and names variables as flags are named
};

/// Reads an ELF program or library. Errors say what is wrong with "it".
Result<Executable> readExecutable(const Bytes& file);

/// Whether it is one that every system has, and which so holds nothing of ExecuTorch.
bool isSystemLibrary(std::string_view name);

/// Whether the file has this C string, as it does for each of its flags.
bool holdsString(const Bytes& file, std::string_view text);

/// The kernels and delegates that are compiled in register themselves by these names.
std::vector<std::string> kernelNamesIn(const Bytes& file);
std::vector<std::string> backendNamesIn(const Bytes& file);

}  // namespace lowerdeck::batch
