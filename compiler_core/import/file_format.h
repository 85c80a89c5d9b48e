#pragma once

#include "compiler_core/base/files.h"

namespace lowerdeck::importing {

enum class FileFormat : std::uint8_t { Pt2, Tflite, Onnx };

/// By its first bytes, or else by its name. Says what a file of another kind is.
Result<FileFormat> formatOf(const Path& path);

}  // namespace lowerdeck::importing
