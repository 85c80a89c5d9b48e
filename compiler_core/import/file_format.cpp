#include "compiler_core/import/file_format.h"

#include <fstream>

#include "compiler_core/base/ranges.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::importing {
namespace {

std::optional<Error> otherKindOf(std::string_view start, const std::string& extension) {
    if (start.starts_with("version https://git-lfs"))
        return fail("it is a Git LFS pointer, and not the model; run git lfs pull");
    if (start.starts_with("\x89HDF") || extension == ".keras")
        return fail("it is a Keras model; convert it with tf.lite.TFLiteConverter");
    if (start.starts_with("GGUF"))
        return fail("it is a GGUF file of llama.cpp; name its original as hf:NAME");
    if (start.substr(4).starts_with("ORTM"))
        return fail("it is in ONNX Runtime's own format; open the .onnx that it was made from");
    if (extension == ".safetensors")
        return fail("it holds only weights; give it to a .py or a named model with --weights");
    if (extension == ".pb")
        return fail("it is a TensorFlow graph; convert it with tf.lite.TFLiteConverter");
    if (extension == ".task")
        return fail("it is a MediaPipe bundle; unzip it, and open a .tflite in it");
    if (isAmong(extension, {std::string(".mlmodel"), std::string(".engine"), std::string(".dlc")}))
        return fail("it was converted for another runtime; open the model that it was made from");
    return {};
}

}  // namespace

Result<FileFormat> formatOf(const Path& path) {
    constexpr std::streamsize enough = 32;
    std::string start(enough, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), enough);
    const std::string extension = lowered(path.extension().native());
    if (start.substr(4).starts_with("TFL3")) return FileFormat::Tflite;
    const Error wrongKind = fail("it is no .pt2, .tflite or .onnx file");
    if (const std::optional<Error> kind = otherKindOf(start, extension))
        return Error(wrongKind).because(*kind);
    if (start.starts_with("PK") || extension == ".pt2") return FileFormat::Pt2;
    // ONNX has no signature, but writers put its version first.
    if (extension == ".onnx" || start.starts_with('\x08')) return FileFormat::Onnx;
    if (extension == ".tflite") return FileFormat::Tflite;
    return wrongKind;
}

}  // namespace lowerdeck::importing
