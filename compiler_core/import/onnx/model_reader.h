#pragma once

#include "compiler_core/base/files.h"
#include "compiler_core/ir/model.h"

namespace lowerdeck::importing::onnx {

/// External weights must lie in the file's folder. Throws Refused.
Model readModel(const Path& path, const std::map<std::string, Shape>& shapes);

std::vector<Path> weightFilesOf(const Path& path);

}  // namespace lowerdeck::importing::onnx
