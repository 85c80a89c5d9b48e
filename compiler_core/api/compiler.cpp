#include "compiler_core/api/lowerdeck/compiler.h"

#include <nlohmann/json.hpp>

#include "compiler_core/base/json_file.h"
#include "compiler_core/builder/builder.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck {
namespace {

Result<CompiledProgram> compileText(Builder& builder, std::string_view text, const Path& folder) {
    const Json json = LD_TRY_IN(fail("cannot read the recipe"), parseJson(text));
    const Recipe recipe = LD_TRY(recipeFromJson(json, folder));
    const BuildPtr placed = LD_TRY(builder.rebuild(recipe));
    LD_TRY(requireUsable(*placed));
    const BuildPtr build = LD_TRY(builder.finish(placed));
    LD_TRY(requireUsable(*build));
    const Bytes bytes = Bytes::join(build->program.pieces);
    CompiledProgram program{{bytes.span().begin(), bytes.span().end()},
                            build->plan.partitions.size(),
                            build->plan.memory.arenaSize};
    for (const Message& warning : build->warnings) program.warnings.push_back(warning.message());
    return program;
}

}  // namespace

Compiler::Compiler(const std::filesystem::path& model, std::filesystem::path installation)
    : builder_(std::make_unique<Builder>(ModelSource{model}, ModelResolver(),
                                         std::move(installation))) {}
Compiler::Compiler(Compiler&& other) noexcept = default;
Compiler& Compiler::operator=(Compiler&& other) noexcept = default;
Compiler::~Compiler() = default;

CompiledProgram Compiler::compile(std::string_view recipe, const std::filesystem::path& folder) {
    Result<CompiledProgram> program = compileText(*builder_, recipe, folder);
    if (!program) throw CompileError(program.error().message());
    return *std::move(program);
}

}  // namespace lowerdeck
