#include "compiler_core/import/import.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "compiler_core/import/pt2/dynamic_shapes.h"
#include "compiler_core/ir/dynamic_shapes.h"
#include "compiler_core/ir/text.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Path sample() {
    return sourceDir() / "resources/sample/fashion.pt2";
}

Path modelNamed(const char* name) {
    return casesFolder() / name / "model.pt2";
}

TEST(Import, KeepsNamesModulesAndSourceLines) {
    const Model model = must(importModel(sample()));
    EXPECT_THAT(inputSpecs(model.graph),
                ElementsAre(TensorSpec{"x", DType::Float32, {1, 1, 28, 28}}));
    const Origin& origin = **std::ranges::find(model.origins, "conv2d_1", &Origin::name);
    EXPECT_EQ(origin.kind, "conv2d");
    EXPECT_EQ(origin.module, "block1.first.0");
    EXPECT_EQ(origin.moduleClass, "Conv2d");
    EXPECT_EQ(origin.file, "network.py");
    EXPECT_EQ(origin.code, "y = torch.relu(self.first(x))");
    EXPECT_EQ(origin.line, 22);
}

TEST(Import, NamesTheFileAndWhatIsWrongWithIt) {
    const TemporaryFolder folder;
    const Path path = folder / "model.pt2";
    EXPECT_EQ(errorOf(importModel(path)), "'" + path.string() + "' does not exist");
    const auto faultOf = [&](std::string_view content) {
        must(writeFileAtomically(path, content));
        return errorOf(importModel(path));
    };
    const Bytes whole = must(readFile(sample()));
    const std::string prefix = "cannot import '" + path.string() + "': ";
    EXPECT_EQ(faultOf(""), prefix + "the file is empty");
    EXPECT_EQ(faultOf(whole.text().substr(0, whole.size() / 2)),
              prefix + "the file is truncated or damaged");
    EXPECT_THAT(faultOf("import torch"), HasSubstr("not a zip archive"));
    std::string flipped(whole.text());
    flipped[flipped.size() / 2] ^= 1;
    EXPECT_THAT(faultOf(flipped), HasSubstr("is damaged"));
    EXPECT_THAT(errorOf(importModel(sourceDir() / "resources/sample/test.npz")),
                HasSubstr("not the result of torch.export.save"));
}

TEST(Import, ExplainsArchivesThatItCannotTake) {
    const std::vector<std::pair<const char*, const char*>> faults{
        {"old_layout",
         "it was saved by PyTorch 2.6.0; archives of PyTorch 2.9 to 2.15 are supported"},
        {"pickled_weights",
         "it was saved by PyTorch 2.8.0; archives of PyTorch 2.9 to 2.15 are supported"},
        {"new_schema",
         "it was saved by PyTorch 3.0.0 in schema 9; archives of PyTorch 2.9 to 2.15 are "
         "supported"},
        {"new_archive", "a newer PyTorch, in archive version 1"},
        {"checkpoint", "it is a torch.save checkpoint"},
        {"short_weights",
         "the tensor 'weight' of shape [5, 4, 3, 2] reaches beyond its 2 stored elements"},
        {"unknown_operator", "node 'conv2d' (frobnicate, conv.py:"},
        {"unknown_operator", "the operator aten::frobnicate is unknown"},
        {"wrong_result",
         "the file records its result as float32[2,5,9,9], but it comes out as float32[2,5,4,9]"},
    };
    for (const auto& [name, message] : faults) {
        EXPECT_THAT(
            errorOf(importModel(binaryDir() / "tests/faulty" / (std::string(name) + ".pt2"))),
            HasSubstr(message));
    }
}

TEST(Import, ReadsTheSameModelFromEachSupportedRelease) {
    const Path releases = sourceDir() / "tests/compiler_core/import/releases";
    const Case current = loadCase("release");
    for (const std::string version : {"2.9", "2.10", "2.11", "2.12", "2.14", "2.15"}) {
        const Model model = must(importModel(releases / (version + ".pt2")));
        EXPECT_EQ(printGraph(model.graph, {.origins = false}),
                  printGraph(current.model.graph, {.origins = false}))
            << version;
        EXPECT_LE(worstError(execute(must(planFor(model, {})), current.inputs), current.expected),
                  1e-4)
            << version;
    }
    EXPECT_THAT(errorOf(importModel(releases / "2.8.pt2")),
                HasSubstr("it was saved by PyTorch 2.8.0"));
}

TEST(Import, KeepsBoundedDimensionsUnlessShapesAreGiven) {
    const Model example = must(importModel(modelNamed("dynamic")));
    ASSERT_NE(example.dynamic, nullptr);
    EXPECT_EQ(example.dynamic->probes[DynamicShapes::greatest].at(1), Shape{16});

    const Case larger = loadCase("dynamic_larger");
    const Model pinned = must(importModel(modelNamed("dynamic"), {{"inputs_0", {5, 3, 12, 6}}}));
    EXPECT_EQ(inputSpecs(pinned.graph).at(1).shape, Shape{5});
    EXPECT_LE(worstError(execute(must(planFor(pinned, {})), larger.inputs), larger.expected), 1e-4);
}

TEST(Import, RefusesShapesThatTheExportDoesNotAllow) {
    const auto faultOf = [](const std::map<std::string, Shape>& shapes) {
        return errorOf(importModel(modelNamed("dynamic"), shapes));
    };
    EXPECT_THAT(faultOf({{"x", {1}}}), HasSubstr("its inputs are inputs_0, inputs_1"));
    EXPECT_THAT(faultOf({{"inputs_0", {1, 3, 8}}}), HasSubstr("has 4 dimensions"));
    EXPECT_THAT(
        faultOf({{"inputs_0", {1, 4, 8, 6}}}),
        HasSubstr(
            "dimension 1 of input 'inputs_0' cannot be 4: it was exported with the fixed size 3"));
    EXPECT_THAT(faultOf({{"inputs_0", {17, 3, 8, 6}}}), HasSubstr("at most 16"));
    EXPECT_THAT(faultOf({{"inputs_0", {1, 3, 9, 6}}}), HasSubstr("as 2 * n + 0"));
    EXPECT_THAT(faultOf({{"inputs_0", {1, 3, 8, 6}}, {"inputs_1", {2}}}),
                HasSubstr("tied to another dimension"));
}

TEST(Import, HoldsShapesToTheBranchesThatExportTook) {
    const auto pinned = [](const Shape& shape) {
        return importModel(modelNamed("guarded"), {{"x", shape}});
    };
    EXPECT_EQ(must(pinned({3, 12})).notes.size(), 1);
    EXPECT_THAT(errorOf(pinned({2, 10})), HasSubstr("% 4) == 0, which these shapes break"));
    EXPECT_THAT(must(pinned({1, 4})).notes.at(0).message(), HasSubstr("for size 1 is missing"));
}

TEST(Import, EvaluatesGuardsAsPythonWould) {
    const std::map<std::string, Shape> shapes{{"pair_0", {7, 12}}};
    const auto holds = [&](const std::string& guard) {
        try {
            importing::checkGuards({guard}, shapes);
            return true;
        } catch (const std::exception&) {
            return false;
        }
    };
    EXPECT_TRUE(holds("L['pair'][0].size()[1] - 2*L['pair'][0].size()[0] - 1 == -3"));
    EXPECT_TRUE(holds("max(1, (-7) // 2, 0) == 1 and not 2**3 % 5 != 3 or 1 > 2"));
    EXPECT_TRUE(holds("math.floor(0.5*L['pair'][0].size()[0]) == 3"));
    EXPECT_FALSE(holds("L['pair'][0].size()[0] > L['pair'][0].size()[1]"));
    EXPECT_FALSE(holds("L['pair'][0].stride()[0] == 12"));
}

TEST(Import, SaysThatAWriteToAnInputStaysInside) {
    for (const char* name : {"in_place_input", "in_place_input_decomposed"}) {
        EXPECT_THAT(must(importModel(modelNamed(name))).notes.at(0).message(),
                    HasSubstr("writes to its input"));
    }
}

TEST(Import, KeepsTheParametersOfAQuantizedModel) {
    for (const char* name : {"already_quantized", "already_quantized_decomposed"}) {
        const Plan plan = must(compile(must(importModel(modelNamed(name))), {}, {}));
        std::vector<Quantization> layers;
        for (const Node& node : plan.graph.nodes) {
            if (node.is<Conv2d, Reduce, Linear>()) layers.push_back(node.type.quantization.value());
            if (!node.is<Conv2d>()) continue;
            EXPECT_EQ(plan.graph[node.inputs[0]].type.quantization, (Quantization{{0.03F}, 5}));
            EXPECT_FLOAT_EQ(plan.graph[node.inputs[1]].type.quantization->scales.back(), 0.004F);
        }
        EXPECT_THAT(layers, ElementsAre(Quantization{{0.02F}, -128}, Quantization{{0.01F}, -128},
                                        Quantization{{0.015F}, -3}));
        EXPECT_EQ(std::ranges::count_if(plan.graph.nodes, &Node::is<Convert>), 2);
    }
}

TEST(Import, LetsRulesMoveTheNodesOfAQuantizedModel) {
    const Case model = loadCase("already_quantized");
    const Recipe recipe{.rules = {{"node:quantize_per_tensor", false},
                                  {"quantize_per_tensor_1", false},
                                  {.match = "linear", .precision = schemes::fp32}}};
    const Plan plan = must(compile(model.model, {}, recipe));
    EXPECT_EQ(plan.placements[nodeNamed(plan, "quantize_per_tensor")].backend->name(), "cpu");
    EXPECT_EQ(plan.placements[nodeNamed(plan, "quantize_per_tensor_1")].backend->name(), "cpu");
    EXPECT_EQ(plan.graph[nodeNamed(plan, "linear")].type.dtype, DType::Float32);
    EXPECT_LE(worstError(execute(plan, model.inputs), model.expected), 0.02);
}

}  // namespace
}  // namespace lowerdeck::test
