#include "compiler_core/import/import.h"

#include <dlfcn.h>

#include <algorithm>

#include "compiler_core/import/builder/refusal.h"
#include "compiler_core/import/pt2/program_reader.h"
#include "compiler_core/ir/verify.h"

namespace lowerdeck {
namespace {

Result<Model> readModel(const Path& path, const std::map<std::string, Shape>& shapes) try {
    Model model = importing::readPt2(path, shapes);
    LD_TRY(verify(model.graph));
    if (std::ranges::any_of(model.graph.nodes, &Node::is<FakeQuantize>))
        model.notes.push_back(note("the model is already quantized, and keeps its own parameters"));
    return model;
} catch (const importing::Refused& refused) {
    return refused.error;
} catch (const std::bad_alloc&) {
    return fail("it needs more memory than there is");
} catch (const std::exception& exception) {
    return fail("its program is malformed ({})", exception.what());
}

}  // namespace

Result<Model> importModel(const Path& path, const std::map<std::string, Shape>& shapes) {
    LD_TRY(requireReadableFile(path));
    return LD_TRY_IN(fail("cannot import '{}'", path), readModel(path, shapes));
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
