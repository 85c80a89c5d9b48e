// Programs for the kernels of release 1.1 on Arm's firmware in QEMU, against the plug-in.

#include <gmock/gmock.h>

#include <set>

#include "app/workbench/deploy/device_fit.h"
#include "compiler_core/base/text.h"
#include "compiler_core/ir/text.h"
#include "compiler_core/targets/families.h"
#include "tests/compiler_core/backends/cortex_m/builds.h"
#include "tests/compiler_core/harness/random_graph.h"

namespace lowerdeck::test {
namespace {

/// Whether a kernel rounds nothing but what CMSIS-NN does.
bool isExactKernel(const std::string& kernel) {
    return kernel.starts_with("cortex_m::") || kernel.starts_with("dim_order_ops::") ||
           isAmong(kernel, {"aten::cat.out", "aten::constant_pad_nd.out", "aten::expand_copy.out",
                            "aten::permute_copy.out", "aten::slice_copy.Tensor_out",
                            "aten::max_pool2d_with_indices.out"});
}

/// Arm's runner aborts as it prints such a shape.
bool hasScalarPort(const Graph& graph) {
    const auto isScalar = [&](ValueId id) { return graph[id].type.rank() == 0; };
    return std::ranges::any_of(graph.inputs, isScalar) ||
           std::ranges::any_of(graph.outputs, isScalar);
}

class OnFirmware : public testing::Test {
protected:
    void SetUp() override {
        if (!Corstone::isExpected())
            GTEST_SKIP() << "it needs qemu-system-arm and the tool corstone";
        board.emplace();
    }

    void TearDown() override {
        RecordProperty("equal", equal);
        RecordProperty("close", close);
        RecordProperty("lacking", joined(lacking));
    }

    /// To the bit. Float kernels, though, have another libm and fuse other products there, and a
    /// quantizer after them may turn that into a step.
    void expectSame(const Plan& plan, const Recipe& recipe, const std::vector<Tensor>& sample) {
        SCOPED_TRACE(printGraph(plan.graph, {.elements = false}));
        const std::vector<std::string> kernels = kernelsOf(plan);
        if (const auto absent = absentNames(kernels, board->info().kernels); !absent.empty()) {
            appendRange(lacking, absent);
            return;
        }
        if (hasScalarPort(plan.graph)) return;
        const double error =
            worstError(board->run(plan, {sample}).outputs, execute(plan, recipe, {sample}));
        constexpr double fewSteps = 3.5 / 255;
        EXPECT_LE(error, std::ranges::all_of(kernels, isExactKernel) ? 0 : fewSteps);
        ++(error == 0 ? equal : close);
        for (const std::string& kernel : kernels) {
            if (kernel.starts_with("cortex_m::")) called.insert(kernel);
        }
    }

    std::optional<Corstone> board;
    std::set<std::string> called;
    std::vector<std::string> lacking;  // portable kernels that are newer than the firmware
    int equal = 0;
    int close = 0;
};

TEST_F(OnFirmware, EveryModelEqualsThePlugInAndEveryKernelIsCalled) {
    for (const auto& [name, tolerance] : int8Cases()) {
        SCOPED_TRACE(name);
        const Case model = loadCase(name);
        const Recipe recipe = withPorts(firmwareRecipe(), hashOf(name));
        const Plan plan = must(planFor(model.model, recipe, model.inputs));
        EXPECT_LE(worstError(execute(plan, recipe, model.inputs), model.expected), tolerance);
        expectSame(plan, recipe, model.inputs[0]);
    }
    std::vector<std::string> offered = board->info().kernels;
    std::erase_if(offered, [](const std::string& name) { return !name.starts_with("cortex_m::"); });
    EXPECT_THAT(called, testing::UnorderedElementsAreArray(offered));
    EXPECT_EQ(called.size(), 12);
    EXPECT_THAT(lacking, testing::IsEmpty());
}

TEST_F(OnFirmware, RandomGraphsEqualThePlugIn) {
    const char* wanted = std::getenv("LOWERDECK_RANDOM_GRAPHS");
    const unsigned count = wanted != nullptr ? std::stoul(wanted) : 80;
    for (unsigned seed = 0; seed < count; ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        const Model model = modelOf(randomGraph(seed));
        const Recipe recipe = withPorts(firmwareRecipe(), seed);
        const Samples inputs = randomSamples(model.graph, 4, seed);
        expectSame(must(planFor(model, recipe, inputs)), recipe, inputs[0]);
    }
    EXPECT_THAT(lacking, testing::IsEmpty());
}

struct Convolution {
    Shape input;
    Shape weights;
    std::string attributes;
};

TEST_F(OnFirmware, ConvolutionsOfEveryPathEqualThePlugIn) {
    const std::vector<Convolution> layers{
        // Past the 16 bits in which the transpose counts, on the way in and on the way out.
        {{1, 3, 128, 128}, {4, 3, 3, 3}, "padding=[1,1,1,1]"},
        {{1, 2, 260, 256}, {2, 2, 1, 1}, "groups=1"},
        // As Conv1d is imported.
        {{1, 8, 1, 37}, {6, 8, 1, 5}, "padding=[0,2,0,2]"},
        {{2, 4, 1, 30}, {5, 4, 1, 3}, "stride=[1,2], padding=[0,1,0,1]"},
        {{1, 8, 1, 30}, {8, 1, 1, 3}, "groups=8, dilation=[1,4], padding=[0,8,0,0]"},
        {{1, 12, 7, 6}, {9, 4, 3, 3}, "groups=3, padding=[1,1,1,1]"},
        {{3, 8, 5, 5}, {6, 4, 2, 3}, "groups=2"},
        {{3, 5, 7, 7}, {7, 5, 1, 1}, "stride=[2,2]"},
        {{2, 6, 6, 6}, {6, 1, 3, 3}, "groups=6, padding=[1,1,1,1]"},
        {{1, 130, 5, 5}, {130, 1, 3, 3}, "groups=130, padding=[1,1,1,1]"},
        {{1, 3, 8, 8}, {12, 1, 3, 3}, "groups=3, stride=[2,1]"},
        {{1, 5, 11, 12}, {4, 5, 3, 3}, "dilation=[2,3], padding=[2,3,2,3]"},
        {{1, 5, 9, 9}, {10, 1, 3, 3}, "groups=5, dilation=[2,2], padding=[1,1,1,1]"},
        {{1, 4, 8, 8}, {5, 4, 3, 3}, "stride=[2,2], padding=[0,0,1,1]"},
        {{1, 4, 8, 8}, {4, 1, 3, 3}, "groups=4, stride=[2,2], padding=[0,0,1,1]"},
        {{1, 4, 7, 8}, {5, 4, 3, 2}, "padding=[2,0,0,3]"}};
    for (const auto& [input, weights, attributes] : layers) {
        const std::string text = fmt::format(
            "%x = input : {}\n%w = constant {{value=[1]}} : {}\n%b = constant {{value=[1]}} : {}\n"
            "%y = conv2d %x %w %b {{{}}}",
            toString(TensorType{DType::Float32, input}),
            toString(TensorType{DType::Float32, weights}),
            toString(TensorType{DType::Float32, {weights[0]}}), attributes);
        SCOPED_TRACE(text);
        const Model model = modelWithRandomWeights(text);
        const Samples inputs = randomSamples(model.graph, 1);
        const Plan plan = must(planFor(model, firmwareRecipe(), inputs));
        EXPECT_EQ(refusalsIn(plan), "");
        EXPECT_THAT(kernelsOf(plan), testing::Each(testing::Truly(isExactKernel)));
        EXPECT_LE(
            worstError(execute(plan, firmwareRecipe(), inputs), interpret(model.graph, inputs)),
            0.06);
        expectSame(plan, firmwareRecipe(), inputs[0]);
    }
    EXPECT_EQ(equal, layers.size());
}

TEST_F(OnFirmware, NewerKernelsAreRefusedWithTheOptionToUse) {
    const Case model = loadCase("trap_residual_range");
    const auto verdictOn = [&](const Recipe& recipe) {
        const ProgramContents contents =
            must(readProgram(bytesOf(must(planFor(model.model, recipe, model.inputs)))));
        return errorOf(
            requireBoardKernels(*must(contents.method("forward")), nullptr, board->info()));
    };
    EXPECT_THAT(verdictOn(int8For("cortex-m55")),
                testing::HasSubstr("--option cortex_m_kernels=1.1"));
    EXPECT_EQ(verdictOn(firmwareRecipe()), "no error");
}

}  // namespace
}  // namespace lowerdeck::test
