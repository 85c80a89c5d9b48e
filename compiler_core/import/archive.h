#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "compiler_core/base/tensor.h"
#include "compiler_core/base/zip.h"

namespace lowerdeck::importing {

using Json = nlohmann::json;

/// The files inside a .pt2. All of its functions throw Refused.
class Archive {
public:
    /// Refuses another kind of file, and a format that is too old or too new.
    explicit Archive(const Path& path);

    /// The ExportedProgram.
    [[nodiscard]] const Json& program() const { return program_; }
    /// A parameter, buffer or constant, by its name in the model. Shared storage is read once.
    Tensor tensor(const std::string& name);
    /// Another tensor that is a different view of the same memory, if there is one.
    [[nodiscard]] std::optional<std::string> partlyOverlapping(const std::string& name) const;

private:
    [[nodiscard]] Json readJson(const std::string& member) const;
    void findProgram();

    ZipArchive zip_;
    std::string root_;
    Json program_;
    std::map<std::string, Json> payloads_;  // each with the full name of its member in "path_name"
    std::map<std::string, Bytes> storages_;
};

/// From the export schema's own numbering.
DType exportedDType(const Json& number);
/// A size or stride. A symbolic one has the value that it had in the example.
std::int64_t exampleValue(const Json& symbolic);
Shape exampleValues(const Json& list);

}  // namespace lowerdeck::importing
