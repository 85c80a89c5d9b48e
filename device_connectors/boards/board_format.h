#pragma once

#include "compiler_core/base/json_file.h"
#include "device_connectors/boards/board.h"

namespace lowerdeck {

/// Sets what one file's content states, and leaves the rest of `board` as it is.
Result<void> readBoardKeys(const Json& json, const Path& folder, Board& board);

/// What only a whole description, with all that it extends, can get wrong.
Result<void> requireComplete(const Board& board);

}  // namespace lowerdeck
