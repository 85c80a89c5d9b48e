#pragma once

#include <functional>
#include <string>

#include "compiler_core/ir/model.h"
#include "compiler_core/recipe/recipe.h"

// The scripts name operators as they are after ExecuTorch's own lowering, in Core ATen.

namespace lowerdeck::cli {

/// `matches` sees names such as "aten.conv2d.default" and "aten.convolution.default": an exported
/// node's own, and those of the Core ATen operators that do its work.
Origins nodesNamed(const Model& model, const std::function<bool(const std::string&)>& matches);

/// Adds a rule for each that takes it away from the target's first back end.
void holdBack(const Origins& nodes, Recipe& recipe);

}  // namespace lowerdeck::cli
