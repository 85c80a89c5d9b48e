#pragma once

#include "compiler_core/base/child_process.h"
#include "compiler_core/data/text.h"

namespace lowerdeck {

/// `command` starts tokenize_text.py. `keepAlive` holds its tokenizer's file in place.
std::shared_ptr<const Tokenizer> pythonTokenizer(Command command,
                                                 std::shared_ptr<const void> keepAlive);

}  // namespace lowerdeck
