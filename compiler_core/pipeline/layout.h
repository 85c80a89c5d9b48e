#pragma once

#include <span>

#include "compiler_core/pipeline/placer.h"

namespace lowerdeck {

/// Gives every 4-D value the dim order that its back end needs, and inserts a Reorder where two
/// neighbours differ. The program's own 4-D inputs and outputs get `boundary`.
TypedGraph layOut(TypedGraph typed, std::span<const Choice> choices, DimOrder boundary);

}  // namespace lowerdeck
