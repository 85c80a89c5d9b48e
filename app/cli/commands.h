#pragma once

#include "app/cli/session/console.h"
#include "app/cli/session/invocation.h"

namespace lowerdeck::cli {

Result<void> perform(const Invocation& call, Console& console);

}  // namespace lowerdeck::cli
