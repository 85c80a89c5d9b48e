#pragma once

#include "compiler_core/base/json_file.h"

namespace lowerdeck {

/// `json` as a file's text, with the comments of the `earlier` text above what they were about. One
/// whose subject is gone moves up to what held that subject.
std::string withCommentsOf(std::string_view earlier, const Json& json);

}  // namespace lowerdeck
