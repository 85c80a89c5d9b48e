#pragma once

#include "compiler_core/builder/builder.h"
#include "views/common/compiled.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {

inline views::Compiled indexed(const BuildPtr& build) {
    return {{build, &build->plan}, build->statistics, report::targetOf(build->recipe)};
}

}  // namespace lowerdeck::gui
