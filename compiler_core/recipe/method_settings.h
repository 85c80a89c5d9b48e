#pragma once

#include "compiler_core/recipe/setting.h"

namespace lowerdeck {

Setting<Recipe> methodSetting();
Setting<Recipe> methodsSetting();

}  // namespace lowerdeck
