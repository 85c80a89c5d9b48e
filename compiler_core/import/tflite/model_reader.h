#pragma once

#include "compiler_core/base/files.h"
#include "compiler_core/ir/model.h"

namespace lowerdeck::importing::lite {

/// The file's first subgraph. Throws Refused.
Model readModel(const Path& path, const std::map<std::string, Shape>& shapes);

}  // namespace lowerdeck::importing::lite
