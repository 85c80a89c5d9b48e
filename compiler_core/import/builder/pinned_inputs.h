#pragma once

#include <algorithm>
#include <string>

#include "compiler_core/ir/model.h"

namespace lowerdeck {

/// What import notes about each input that has dynamic dimensions.
inline Message pinnedInputNote(const std::string& name, const Shape& dimensions,
                               const Shape& shape) {
    return note("input '{}' was exported with dynamic dimensions {}, and is pinned to {}", name,
                dimensions, shape);
}

inline bool isPinnedInputNote(const Message& message) {
    return message.pattern == pinnedInputNote({}, {}, {}).pattern;
}

/// Whether a recipe may give the model other shapes.
inline bool hasDynamicInputs(const Model& model) {
    return model.dynamic || std::ranges::any_of(model.notes, isPinnedInputNote);
}

}  // namespace lowerdeck
