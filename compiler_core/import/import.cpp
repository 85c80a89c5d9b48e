#include "compiler_core/import/import.h"

#include <dlfcn.h>

#include <algorithm>

#include "compiler_core/import/builder/refusal.h"
#include "compiler_core/import/file_format.h"
#include "compiler_core/import/onnx/model_reader.h"
#include "compiler_core/import/pt2/archive.h"
#include "compiler_core/import/pt2/program_reader.h"
#include "compiler_core/import/tflite/model_reader.h"
#include "compiler_core/ir/verify.h"

namespace lowerdeck {
namespace {

template <typename Read>
Result<std::invoke_result_t<Read>> caught(Read read) try {
    return read();
} catch (const importing::Refused& refused) {
    return refused.error;
} catch (const std::bad_alloc&) {
    return fail("it needs more memory than there is");
} catch (const std::exception& exception) {
    return fail("its program is malformed ({})", exception.what());
}

Model readModel(const Path& path, const std::map<std::string, Shape>& shapes,
                const std::string& program, const std::vector<std::string>& states) {
    using namespace importing;
    const FileFormat format = orRefuse(formatOf(path));
    if (format == FileFormat::Pt2) return readPt2(path, shapes, program, states);
    return format == FileFormat::Onnx ? onnx::readModel(path, shapes)
                                      : lite::readModel(path, shapes);
}

Error cannotImport(const Path& path) {
    return fail("cannot import '{}'", path);
}

}  // namespace

Result<Model> importModel(const Path& path, const std::map<std::string, Shape>& shapes,
                          const std::string& program, const std::vector<std::string>& states) {
    LD_TRY(requireReadableFile(path));
    Model model = LD_TRY_IN(cannotImport(path),
                            caught([&] { return readModel(path, shapes, program, states); }));
    LD_TRY_IN(cannotImport(path), verify(model.graph));
    if (model.refusal) model.refusal = cannotImport(path).because(*model.refusal);
    if (isQuantized(model))
        model.notes.push_back(note("the model is already quantized, and keeps its own parameters"));
    return model;
}

Result<std::vector<std::string>> programsIn(const Path& path) {
    LD_TRY(requireReadableFile(path));
    if (LD_TRY_IN(cannotImport(path), importing::formatOf(path)) != importing::FileFormat::Pt2)
        return std::vector{std::string(usualMethod)};
    return LD_TRY_IN(cannotImport(path),
                     caught([&] { return importing::Archive(path).methodNames(); }));
}

std::vector<Path> weightFilesOf(const Path& path) {
    const auto format = isRegularFile(path) ? importing::formatOf(path) : Error();
    if (!format || *format != importing::FileFormat::Onnx) return {};
    const auto files = caught([&] { return importing::onnx::weightFilesOf(path); });
    return files ? *files : std::vector<Path>();
}

bool isQuantized(const Model& model) {
    return std::ranges::any_of(model.graph.nodes, &Node::is<FakeQuantize>);
}

Result<void> loadOperatorLibrary(const Path& path) {
    LD_TRY(requireReadableFile(path));
    // It stays loaded: LibTorch keeps pointers into it.
    if (::dlopen(std::filesystem::absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL) != nullptr)
        return {};
    return fail("cannot load the operator library '{}': {}", path,
                ::dlerror());  // NOLINT(concurrency-mt-unsafe)
}

}  // namespace lowerdeck
