#pragma once

#include "compiler_core/base/files.h"

namespace lowerdeck::test {

/// Makes `prefix` this installation, but with `addition` put after `place` in one of its scripts.
Path alteredInstallation(const Path& prefix, const std::string& script, std::string_view place,
                         std::string_view addition);

}  // namespace lowerdeck::test
