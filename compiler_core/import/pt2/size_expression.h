#pragma once

#include <functional>

#include "compiler_core/import/pt2/archive.h"
#include "compiler_core/ir/types/size.h"

namespace lowerdeck::importing {

using SymbolValues = std::function<std::optional<Size>(const std::string& symbol)>;

/// A size of a tensor as export records it: a number, or SymPy's "Add(Symbol('s0'), Integer(1))".
/// None for what `Size` cannot say.
std::optional<Size> parseSize(const Json& size, const SymbolValues& symbols);

/// factor * symbol + offset, which is all that export allows for an input's dimension.
struct Dimension {
    std::string symbol;
    std::int64_t factor = 0;
    std::int64_t offset = 0;
};

/// Throws Refused for anything else.
Dimension dimensionOf(const Json& size);

}  // namespace lowerdeck::importing
