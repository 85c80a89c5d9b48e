#pragma once

#include <span>
#include <string_view>

#include "compiler_core/base/files.h"

namespace lowerdeck::test {

/// One of our readers, fed as a user's file or a board's words would feed it.
struct Parser {
    std::string_view name;
    bool takesJson;
    /// It may refuse, but must not crash, throw, hang or take all memory. `folder` is for scratch.
    Result<void> (*read)(const Bytes& input, const Path& folder);
};

std::span<const Parser> parsers();

/// What a runner says to the `protocol` parser in a sound session.
Bytes soundReplies();

}  // namespace lowerdeck::test
