#pragma once

#include "compiler_core/builder/builder.h"
#include "compiler_core/program/contents.h"
#include "device_connectors/device.h"

namespace lowerdeck {

/// `build` is null for a finished program.
Result<ProgramFacts> factsOf(const ProgramContents& contents, std::string_view method,
                             const Build* build);

}  // namespace lowerdeck
