#pragma once

// Lowerdeck's compiler for other programs. This header keeps working in every later release.

#include <cstddef>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#ifndef LOWERDECK_PREFIX  // find_package(Lowerdeck) defines it
#define LOWERDECK_PREFIX ""
#endif

namespace lowerdeck {

class Builder;

/// Its `what()` names the cause.
class CompileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct CompiledProgram {
    std::vector<std::byte> bytes;  // the .pte file
    std::size_t partitions = 0;
    std::size_t arenaBytes = 0;
    std::vector<std::string> warnings;
};

/// Compiles one .pt2 file under any number of recipes. It imports and calibrates only when it must.
/// One thread may use it at a time.
class Compiler {
public:
    /// The installation has the scripts that run the vendors' compilers.
    explicit Compiler(const std::filesystem::path& model,
                      std::filesystem::path installation = LOWERDECK_PREFIX);
    Compiler(Compiler&& other) noexcept;
    Compiler& operator=(Compiler&& other) noexcept;
    ~Compiler();

    /// `recipe` is the text of a recipe file, whose paths count from `folder`. Throws CompileError.
    CompiledProgram compile(std::string_view recipe, const std::filesystem::path& folder = ".");

private:
    std::unique_ptr<Builder> builder_;
};

}  // namespace lowerdeck
