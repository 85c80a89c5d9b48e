#pragma once

#include <map>
#include <string>

#include "compiler_core/base/files.h"
#include "compiler_core/ir/model.h"

namespace lowerdeck {

/// Reads a torch.export archive, or a TFLite or ONNX file. Nothing in the file is executed. A
/// dimension that was exported as dynamic has its size in `shapes`, by input name, or else the
/// example's. With no `shapes`, those that the export bounds stay dynamic. The buffers in `states`
/// are state even if it only reads them.
Result<Model> importModel(const Path& path, const std::map<std::string, Shape>& shapes = {},
                          const std::string& program = {},
                          const std::vector<std::string>& states = {});

/// The names that an archive's programs get as methods. `importModel` takes the first unless it is
/// given another.
Result<std::vector<std::string>> programsIn(const Path& path);

/// Whether the model rounds values itself.
bool isQuantized(const Model& model);

/// Those that hold an ONNX model's external weights. Any other file has none.
std::vector<Path> weightFilesOf(const Path& path);

/// Loads a shared library that registers custom operators with LibTorch, for this whole process.
Result<void> loadOperatorLibrary(const Path& path);

}  // namespace lowerdeck
