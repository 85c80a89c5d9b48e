// Single operators at the chips' limits, and the precision of those that take many integer steps.

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "tests/compiler_core/backends/ethos_u/reasons.h"
#include "tests/compiler_core/backends/ethos_u/vela_batch.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

constexpr const char* u55 = "ethos-u55-128";
constexpr const char* u85 = "ethos-u85-256";

Model layer(Op op, const Shape& input, const std::vector<Shape>& constants = {}) {
    Graph graph;
    graph.inputs = {graph.add(Input{"x"}, {}, {DType::Float32, input})};
    ValueIds operands = graph.inputs;
    for (const Shape& shape : constants)
        operands.push_back(graph.addConstant(randomTensor(shape, operands.size())));
    graph.outputs = {must(graph.infer(std::move(op), operands))};
    return modelOf(std::move(graph));
}

double errorIn(const Model& model, const Recipe& recipe, const Samples& inputs) {
    const Plan plan = must(planFor(model, recipe, inputs));
    EXPECT_EQ(reasonsIn(plan), "");
    return worstError(execute(plan, recipe, inputs), interpret(model.graph, inputs));
}

struct Limit {
    Model model;
    std::string onU55;  // the reason, or nothing if it is taken
    std::string onU85;
};

std::vector<Limit> limits() {
    using enum Resize::Kind;
    const Shape image{1, 3, 12, 12};
    const std::vector<Shape> weights{{4, 3, 3, 3}, {4}};
    return {
        {layer(Conv2d{{3, 3}, {1, 1, 1, 1}}, image, weights), ""},
        {layer(Conv2d{{4, 4}, {1, 1, 1, 1}}, image, weights),
         "the stride is 4; Ethos-U55 allows up to 3"},
        {layer(Conv2d{{4, 4}}, image, weights), ""},
        {layer(Conv2d{{2, 2}}, {1, 3, 18, 20}, {{4, 3, 1, 1}, {4}}), ""},
        {layer(Conv2d{.stride = {2, 2}, .groups = 2}, {1, 2, 260, 258}, {{4, 1, 1, 1}, {4}}), ""},
        {layer(Reduce{Reduce::Kind::Mean, {2, 3}}, {2, 3, 64, 63}), ""},
        {layer(Conv2d{.stride = {4, 4}, .groups = 3}, image, {{3, 1, 3, 3}, {3}}),
         "the stride is 4"},
        {layer(Conv2d{.padding = {4, 0, 0, 5}}, image, weights), ""},
        {layer(Conv2d{.dilation = {5, 3}}, image, weights), ""},
        {layer(Conv2d{}, {1, 1, 70, 2}, {{2, 1, 64, 1}, {2}}), ""},
        {layer(Conv2d{}, {1, 1, 70, 2}, {{2, 1, 65, 1}, {2}}), "the kernel's height is 65"},
        {layer(Conv2d{.groups = 70}, {1, 140, 2, 2}, {{70, 2, 1, 1}, {70}}), ""},
        {layer(ConvTranspose2d{{3, 4}, {1, 0}, {2, 1}}, image, weights), ""},
        {layer(ConvTranspose2d{.padding = {3, 0}}, image, weights), "the padding is 3",
         "the padding is 3"},
        {layer(MaxPool2d{{4, 4}, {4, 4}}, image), "the stride is 4"},
        {layer(MaxPool2d{{12, 12}, {12, 12}}, image), ""},
        {layer(AvgPool2d{{3, 3}, {3, 3}, {1, 1, 1, 1}}, image), ""},
        {layer(AvgPool2d{{9, 9}, {1, 1}, {1, 1, 1, 1}}, image),
         "a padded average pool's kernel is 9"},
        {layer(Reduce{Reduce::Kind::Mean, {2, 3}}, {1, 3, 70, 70}), ""},
        {layer(Resize{Nearest, {48, 48}}, image), ""},
        {layer(Resize{Nearest, {36, 60}}, image), ""},
        {layer(Resize{Nearest, {17, 5}}, image), ""},
        {layer(Resize{Bilinear, {24, 24}}, image), ""},
        {layer(Resize{Bilinear, {45, 45}, true}, image), ""},
        {layer(Resize{Nearest, {8, 8}}, {1, 3, 1, 4}), ""},
        {layer(Resize{Nearest, {2, 8}}, {1, 3, 1, 4}), ""},
        {layer(Resize{Bilinear, {7, 5}, true}, {1, 3, 1, 1}), ""},
        {layer(Resize{Bilinear, {2, 2}}, {1, 1, 40, 40}), "", "it shrinks is 20"},
        {layer(Permute{{1, 0}}, {2, 65537}), "a dimension of more than 65536"},
        {layer(Permute{{3, 1, 2, 0}}, {2, 2, 257, 256}), ""},
    };
}

TEST(EthosULimits, EachIsTheReasonOnItsNodeAndWhatIsWithinThemRuns) {
    VelaBatch forVela;
    int row = 0;
    for (const Limit& limit : limits()) {
        const std::string label = fmt::format("row {}", row++);
        SCOPED_TRACE(label);
        const Samples inputs = randomSamples(limit.model.graph, 2);
        for (const auto& [target, reason] : {std::pair(u55, limit.onU55), {u85, limit.onU85}}) {
            for (const QuantScheme precision : {schemes::a8w8, schemes::a16w8}) {
                const Recipe recipe{.target = target, .precision = precision};
                const Plan plan = must(planFor(limit.model, recipe, inputs));
                forVela.add(label, plan, recipe);
                if (reason.empty()) {
                    EXPECT_LE(errorIn(limit.model, recipe, inputs), 0.03) << target;
                } else {
                    EXPECT_THAT(reasonsIn(plan), HasSubstr(reason));
                }
            }
        }
    }
    forVela.expectAllCompile();
}

TEST(EthosULimits, AU55MultipliesMatricesOnlyInInt8) {
    const Model model = layer(MatMul{}, {2, 3, 4}, {{2, 4, 5}});
    const Samples inputs = randomSamples(model.graph, 2);
    EXPECT_EQ(reasonsIn(must(planFor(model, {.target = u55, .precision = schemes::a16w8}, inputs))),
              "Ethos-U55 multiplies matrices only in int8\n");
    EXPECT_LE(errorIn(model, {.target = u85, .precision = schemes::a16w8}, inputs), 2e-4);
}

TEST(EthosULimits, FloatsAreNotRoundedOnlyToBeMoved) {
    const Model model = modelOf(R"(
        %x = input : float32[4,6]
        %moved = permute %x {order=[1,0]}
        %y = matmul %moved %x from product)");
    const Recipe recipe{
        .target = u55, .precision = schemes::a8w8, .rules = {{"product", {}, schemes::fp32}}};
    const Samples inputs = randomSamples(model.graph, 2);
    const Plan plan = must(planFor(model, recipe, inputs));
    EXPECT_THAT(plan.partitions, testing::IsEmpty());
    EXPECT_LE(worstError(execute(plan, recipe, inputs), interpret(model.graph, inputs)), 1e-6);
}

TEST(EthosULimits, AFloatModelIsToldToQuantize) {
    EXPECT_EQ(reasonsIn(must(planFor(layer(Softmax{1}, {2, 3}), {.target = u55}))),
              "Ethos-U does not run softmax in float; quantize it\n");
}

TEST(EthosULimits, AStepFunctionHasNo16BitTable) {
    const Model model = layer(Unary{Unary::Kind::Floor}, {100});
    EXPECT_THAT(reasonsIn(must(planFor(model, {.target = u85, .precision = schemes::a16w8},
                                       randomSamples(model.graph, 2)))),
                HasSubstr("bends too sharply"));
}

TEST(EthosUIntegers, Int32TensorsAreAddedExactly) {
    Graph graph;
    const TensorType type{DType::Int32, {2, 2}};
    graph.inputs = {graph.add(Input{"a"}, {}, type),
                    graph.add(Input{"b"}, {}, {DType::Int32, {2}})};
    for (const char* op : {"aten::add.Tensor", "aten::sub.Tensor"})
        graph.outputs.push_back(
            graph.add(Aten{op, {Operand{0}, Operand{1}, 1L}, {type}}, graph.inputs, type));
    const Recipe recipe{.target = u55};
    const Plan plan = finished(must(planFor(modelOf(graph), recipe)), recipe);
    EXPECT_EQ(plan.method.instructions.size(), 1);
    const Samples outputs = execute(plan, recipe,
                                    {{Tensor::of<std::int32_t>({2, 2}, {1, -2, 3, 1'000'000'001}),
                                      Tensor::of<std::int32_t>({2}, {10, 1'000'000'000})}});
    EXPECT_THAT(outputs[0][0].elements<std::int32_t>(),
                testing::ElementsAre(11, 999'999'998, 13, 2'000'000'001));
    EXPECT_THAT(outputs[0][1].elements<std::int32_t>(),
                testing::ElementsAre(-9, -1'000'000'002, -7, 1));
}

TEST(EthosUIntegers, ALongSoftmaxKeepsItsTail) {
    const Model model = layer(Softmax{1}, {3, 5000});
    const Samples inputs{{randomTensor({3, 5000}, 1, 2)}};
    EXPECT_LE(errorIn(model, {.target = u55, .precision = schemes::a16w8}, inputs), 0.002);
    EXPECT_LE(errorIn(model, {.target = u55, .precision = schemes::a8w8}, inputs), 0.04);
}

TEST(EthosUIntegers, SoftmaxRowsFarApartEachSumToOne) {
    const Case model = loadCase("trap_softmax_offsets");
    const Recipe recipe{.target = u55, .precision = schemes::a8w8};
    const Plan plan = must(planFor(model.model, recipe, model.inputs));
    EXPECT_EQ(reasonsIn(plan), "");
    const Tensor rows = execute(plan, recipe, model.inputs)[0][0];
    for (std::size_t row = 0; row < 4; ++row) {
        const std::span<const float> values = rows.elements<float>().subspan(row * 10, 10);
        EXPECT_NEAR(std::reduce(values.begin(), values.end()), 1, 0.02);
    }
}

TEST(EthosUIntegers, LayerNormServesQuietAndFlatRowsBesideLoudOnes) {
    const Shape shape{2, 768};
    const Model model = layer(LayerNorm{1e-5}, shape, {{768}, {768}});
    const Tensor loud = randomTensor(shape, 1, 50);
    const Tensor flat = Tensor::zeros(DType::Float32, shape);
    const Recipe wide{.target = u55, .precision = schemes::a16w8};
    EXPECT_LE(errorIn(model, wide, {{loud}, {flat}}), 2e-4);
    EXPECT_LE(errorIn(model, wide, {{loud}, {randomTensor(shape, 2, 0.2F)}}), 0.01);
    EXPECT_LE(errorIn(model, {.target = u55, .precision = schemes::a8w8}, {{loud}, {flat}}), 0.02);
}

TEST(EthosUIntegers, LayersOfTwoWidthsMeetWithoutAConversion) {
    Graph graph;
    graph.inputs = {graph.add(Input{"x"}, {}, {DType::Float32, {1, 4, 8, 8}})};
    ValueId last = graph.inputs.front();
    for (const char* name : {"first", "second", "third", "fourth"}) {
        const ValueId weights = graph.addConstant(randomTensor({4, 4, 1, 1}, last));
        const ValueId bias = graph.addConstant(randomTensor({4}, last + 1));
        last = must(graph.infer(Conv2d{}, {last, weights, bias},
                                {std::make_shared<const Origin>(Origin{name})}));
    }
    graph.outputs = {last};
    const Model model = modelOf(std::move(graph));
    const Samples inputs = randomSamples(model.graph, 4, 0);
    for (const char* target : {u55, u85}) {
        const Recipe recipe{
            .target = target,
            .precision = schemes::a8w8,
            .integerIo = true,
            .rules = {{"second", {}, schemes::a16w8}, {"third", {}, schemes::a16w8}}};
        const Plan plan = finished(must(planFor(model, recipe, inputs)), recipe);
        std::vector<DType> written;
        for (const Node& node : plan.graph.nodes) {
            if (node.is<Conv2d, Convert>()) written.push_back(node.type.dtype);
        }
        EXPECT_THAT(written,
                    testing::ElementsAre(DType::Int8, DType::Int16, DType::Int8, DType::Int8));
        EXPECT_LE(errorIn(model, recipe, inputs), 0.04);
    }
}

TEST(EthosUTraps, QuantizedModelsStayInOnePartition) {
    for (const char* name : {"trap_residual_range", "trap_cat_of_clamped", "trap_bias_overflow",
                             "trap_norm_makes_bias", "trap_output_used_inside", "trap_rank_five",
                             "trap_cycle", "trap_output_order", "transformer"}) {
        const Case model = loadCase(name);
        const Plan plan = must(
            planFor(model.model, {.target = u55, .precision = schemes::a8w8, .integerIo = true},
                    model.inputs));
        EXPECT_EQ(plan.method.instructions.size(), 1) << name;
        EXPECT_EQ(plan.partitions.size(), 1) << name;
    }
}

TEST(EthosUTraps, AFloatSoftmaxOnTheCpuSplitsTheModelCleanly) {
    const Recipe recipe{
        .target = u85, .precision = schemes::a8w8, .rules = {{"softmax", false, schemes::fp32}}};
    for (const auto& [name, partitions] : {std::pair("trap_cycle", 2), {"trap_boundary", 1}}) {
        const Case model = loadCase(name);
        const Plan plan = finished(must(planFor(model.model, recipe, model.inputs)), recipe);
        EXPECT_EQ(plan.partitions.size(), partitions);
        EXPECT_LE(worstError(execute(plan, recipe, model.inputs), model.expected), 0.06);
    }
}

TEST(EthosUTraps, AnInPlaceReluGivesTheSame16BitProgram) {
    const Recipe recipe{.target = u85, .precision = schemes::a16w8};
    const Case plain = loadCase("trap_relu_plain");
    const auto programOf = [&](const Model& model) {
        return bytesOf(finished(must(planFor(model, recipe, plain.inputs)), recipe));
    };
    EXPECT_EQ(programOf(loadCase("trap_relu_in_place").model), programOf(plain.model));
}

}  // namespace
}  // namespace lowerdeck::test
