#pragma once

#include "app/cli/session/console.h"
#include "app/cli/session/invocation.h"

// The commands that need no model.

namespace lowerdeck::cli {

/// All targets in brief, or the named ones with their options.
Result<void> listTargets(const Invocation& call, Console& console);

/// Installs the named tools. With no name, it lists them.
Result<void> installTools(const Invocation& call, Console& console);

}  // namespace lowerdeck::cli
