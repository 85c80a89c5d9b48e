#pragma once

#include "app/cli/session/command.h"

// The parts of the command table, one for each file of this folder.

namespace lowerdeck::cli {

CommandTable buildCommands();
CommandTable diagnosisCommands();
CommandTable experimentCommands();
CommandTable exportCommands();
CommandTable deviceCommands();
CommandTable toolCommands();

}  // namespace lowerdeck::cli
