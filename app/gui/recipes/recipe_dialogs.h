#pragma once

#include <QWidget>

#include "compiler_core/ir/model.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck::gui {

// Each changes the recipe and returns true, unless the user cancels.

/// Has a field for each of the target's own options.
bool editTargetOptions(const Target& target, Recipe& recipe, QWidget* parent);
/// Asks for the sizes to pin the model's dynamic dimensions to.
bool editShapes(const Model& model, Recipe& recipe, QWidget* parent);

}  // namespace lowerdeck::gui
