#pragma once

#include <map>
#include <string>

#include "compiler_core/base/files.h"
#include "compiler_core/ir/model.h"

namespace lowerdeck::importing {

/// Reads the ExportedProgram of a .pt2 archive. Throws Refused, or what the JSON library does.
Model readPt2(const Path& path, const std::map<std::string, Shape>& shapes,
              const std::string& program, std::vector<std::string> states);

}  // namespace lowerdeck::importing
