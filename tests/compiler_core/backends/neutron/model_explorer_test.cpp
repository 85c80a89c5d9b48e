#include "compiler_core/inspect/model_explorer.h"

#include "compiler_core/base/child_process.h"
#include "tests/compiler_core/backends/neutron/support.h"

namespace lowerdeck::test {
namespace {

/// What Model Explorer's own classes make of the export.
std::string asModelExplorerSeesIt(const Plan& plan) {
    const TemporaryFolder folder;
    must(writeFileAtomically(folder / "graph.json", modelExplorerJson(plan, "a \"title\"\xff")));
    const Finished checked = must(runCommand(
        {python(),
         {"-B", sourceDir() / "tests/compiler_core/backends/neutron/check_model_explorer.py",
          toolbox().installed.parent_path() / "model-explorer/model_explorer",
          folder / "graph.json"}}));
    return checked.output + checked.errors;
}

TEST(ModelExplorer, ShowsPartitionsAsGroupsAndTheReasonsBetweenThem) {
    const Model model = modelWithWeights(R"(%x = input {label="rows"} : float32[200,4]
                                            %w = weights [4,4]
                                            %b = weights [4]
                                            %l = linear %x %w %b from dense
                                            %g = layer_norm %l %b %b {epsilon=0.00001} from smooth
                                            %s = add %l %g from sum
                                            return %s %b)");
    const Recipe recipe = rt700(DimOrder::Contiguous, /*integerIo=*/true);
    EXPECT_EQ(
        asModelExplorerSeesIt(must(planFor(model, recipe, randomSamples(model.graph, 2)))),
        "rows [] <- \n"
        "dense [Neutron #1] <- rows\n"
        "dequantize [] <- dense; it has a tensor of float32; Neutron takes only quantized int8\n"
        "smooth [] <- dequantize; Neutron has no operator for layer_norm\n"
        "quantize [] <- smooth; it has a tensor of float32; Neutron takes only quantized int8\n"
        "sum [Neutron #2] <- dense, quantize\n"
        "constant [] <- \n"
        "output 0 [] <- sum\n"
        "output 1 [] <- constant\n");
}

TEST(ModelExplorer, ShowsStateOnAnyTarget) {
    EXPECT_THAT(asModelExplorerSeesIt(must(planFor(loadCase("trap_mutable_buffer").model, {}))),
                testing::ContainsRegex("\nnext cache \\[\\] <- index_copy"));
}

}  // namespace
}  // namespace lowerdeck::test
