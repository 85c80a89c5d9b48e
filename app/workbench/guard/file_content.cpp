#include "app/workbench/guard/file_content.h"

#include <fstream>

#include "compiler_core/base/text.h"
#include "compiler_core/program/contents.h"

namespace lowerdeck {

FileContent contentOfFile(const Path& file) {
    using enum FileContent;
    constexpr std::streamsize enough = 4096;
    std::string start(enough, '\0');
    start.resize(std::ifstream(file, std::ios::binary).read(start.data(), enough).gcount());
    if (start.empty()) return Other;
    if (looksLikeProgram(Bytes::own(std::string(start)))) return Program;

    const auto has = [&](std::string_view text) { return start.find(text) != std::string::npos; };
    const bool zip = start.starts_with("PK\3\4");
    if (zip && start.find("out0.npy") == 30) return SavedOutputs;  // the first member's name
    if (start.starts_with("\x93NUMPY") || (zip && has(".npy"))) return DataSet;
    if (zip) return Model;
    // A project holds a recipe, so it is tried first. Reports hold recipes too, but start
    // otherwise.
    if (has("\"lowerdeck-project\"")) return Project;
    if (has("\"lowerdeck-recipe\"") && !start.starts_with("{\"model\"")) return Recipe;
    if (has("\"lowerdeck-board\"")) return Board;
    if (has("\"lowerdeck-devices\"")) return DeviceList;

    const std::string extension = lowered(file.extension().native()) + ' ';
    for (const auto& [content, extensions] :
         {std::pair<FileContent, std::string_view>{
              Model, ".pt2 .pt .pth .py .onnx .tflite .safetensors .ldweights "},
          {Program, ".pte .bpte "},
          {DataSet, ".npz .npy .xz .lzma .pkl .pickle "},
          {Image, ".png .jpg .jpeg "},
          {Project, ".lowerdeck "}}) {
        if (file.has_extension() && extensions.find(extension) != std::string::npos) return content;
    }
    return Other;
}

}  // namespace lowerdeck
