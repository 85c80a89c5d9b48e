#pragma once

#include "app/cli/console.h"
#include "app/cli/invocation.h"

namespace lowerdeck::cli {

Result<void> perform(const Invocation& call, Console& console);

}  // namespace lowerdeck::cli
