#pragma once

#include "compiler_core/ir/text.h"

namespace lowerdeck {

/// Reads the text form of ir/text.h, and verifies the graph. A type that can be inferred may be
/// left out. With no `return`, the last node is the output.
Result<Graph> parseGraph(std::string_view text);

}  // namespace lowerdeck
