#include "tests/compiler_core/backends/cortex_m/kept_programs.h"

#include <cstdlib>

#include "compiler_core/targets/targets.h"

namespace lowerdeck::test {

void keepProgram(std::string_view name, const Plan& plan, const Recipe& recipe,
                 const Samples& inputs) {
    const char* root = std::getenv("LOWERDECK_KEEP_PROGRAMS");
    if (root == nullptr || recipe.runtime != Recipe{}.runtime) return;
    const std::string_view core = optionOf(recipe, "helium") == "true" ? "helium" : "dsp";
    const Path folder = Path(root) / fmt::format("{}-{}", name, core);
    create_directories(folder);
    must(writeFileAtomically(folder / "program.pte", bytesOf(plan).text()));
    must(writeFileAtomically(folder / "core.txt", core));
    const auto write = [&](std::string_view kind, const ValueIds& ports,
                           const std::vector<Tensor>& values) {
        for (std::size_t i = 0; i < ports.size(); ++i) {
            must(writeFileAtomically(folder / fmt::format("{}{}.bin", kind, i),
                                     toStorage(values[i], plan.graph[ports[i]].type).text()));
        }
    };
    write("input", plan.graph.inputs, inputs[0]);
    write("output", plan.graph.outputs, execute(plan, recipe, {inputs[0]})[0]);
}

}  // namespace lowerdeck::test
