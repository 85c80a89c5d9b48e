#pragma once

#include <cstdint>

#include "compiler_core/base/files.h"

namespace lowerdeck {

/// What a file holds, as far as the overwrite guard cares.
enum class FileContent : std::uint8_t {
    Other,
    Model,  // or its weights
    Program,
    DataSet,
    SavedOutputs,
    Image,
    Recipe,
    Board,
    DeviceList,
    Project,
};

/// By the file's first bytes, or else by its extension. An empty file is `Other`.
FileContent contentOfFile(const Path& file);

}  // namespace lowerdeck
