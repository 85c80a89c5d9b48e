#pragma once

#include "app/workbench/builder.h"
#include "views/compiled.h"
#include "views/wording.h"

namespace lowerdeck::gui {

inline views::Compiled indexed(const BuildPtr& build) {
    return {{build, &build->plan}, build->statistics, views::targetOf(build->recipe)};
}

}  // namespace lowerdeck::gui
