#pragma once

#include "compiler_core/recipe/setting.h"

namespace lowerdeck {

/// The recipe on this board. Its target stays if it was chosen and the board runs it.
Recipe withBoard(Recipe recipe, BoardProfile board);

// Rows of `recipeSettings`.
Setting<Recipe> boardSetting();
Setting<Recipe> maxRamSetting();
Setting<Recipe> maxFlashSetting();

}  // namespace lowerdeck
