#pragma once

#include "app/cli/session.h"

namespace lowerdeck::cli {

/// `compile --watch`. It ends only in an error, which is of kind Cancelled once asked to stop.
Result<void> watch(Session& session);

}  // namespace lowerdeck::cli
