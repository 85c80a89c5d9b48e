#pragma once

#include "compiler_core/program/contents.h"
#include "compiler_core/program/plan.h"

namespace lowerdeck {

/// A method of a finished program in the form of a compiled model, to draw and to hang times on; it
/// cannot be linked or interpreted. Every kernel call and every operator inside a delegate is a
/// generic node with an origin of its own, and a delegate whose graph we cannot read is a single
/// node. A constant whose elements are not at hand has its type and an empty tensor.
Plan presentMethod(const StoredMethod& method);

/// A model that cannot be built, to draw. Nothing is delegated.
Plan presentModel(const Model& model);

/// The origins of all nodes, in order.
Origins originsOf(const Graph& graph);

}  // namespace lowerdeck
