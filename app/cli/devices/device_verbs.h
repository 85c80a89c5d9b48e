#pragma once

#include "app/cli/session/declare.h"

namespace lowerdeck::cli {

/// `devices` and `doctor`.
void declareDeviceVerbs(CLI::App& program, Invocation& call);

}  // namespace lowerdeck::cli
