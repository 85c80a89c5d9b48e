#pragma once

#include "app/cli/session/command.h"

namespace lowerdeck::cli {

/// Runs other commands for a client, and keeps their models imported. docs/reference/json.md has
/// the protocol.
CommandEntry serveCommand();

}  // namespace lowerdeck::cli
