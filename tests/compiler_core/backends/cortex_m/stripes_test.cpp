// Fitting a build to less RAM changes none of its answers.

#include <gmock/gmock.h>
#include <random>

#include "compiler_core/ir/text.h"
#include "compiler_core/memory/account.h"
#include "compiler_core/targets/families.h"
#include "tests/compiler_core/backends/cortex_m/builds.h"
#include "tests/compiler_core/harness/random_graph.h"
#include "tests/compiler_core/harness/zoo.h"

namespace lowerdeck::test {
namespace {

/// A seeded network of the layers that stripes pass through, with branches among them.
class RandomImageNetwork {
public:
    /// Release 1.1 has no kernels for the last two kinds of layer.
    RandomImageNetwork(unsigned seed, bool hasAllKernels)
        : random_(seed), lastKind_(hasAllKernels ? 7 : 5) {
        graph_.inputs = {
            graph_.add(Input{"x"}, {},
                       {DType::Float32, {1, between(1, 4), between(40, 72), between(20, 40)}})};
        ValueId last = convolution(0, between(12, 32), false);
        for (std::int64_t left = between(2, 7); left-- > 0;) {
            last = layer(last);
            if (between(0, 11) == 0) graph_.outputs.push_back(last);
        }
        graph_.outputs.push_back(convolution(last, 2, false));
    }

    [[nodiscard]] Model model() const { return modelOf(graph_); }

private:
    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(random_() % (high - low + 1));
    }
    ValueId add(Op op, ValueIds inputs) {
        return must(graph_.infer(std::move(op), std::move(inputs)));
    }

    ValueId convolution(ValueId input, std::int64_t outputs, bool keepsSize,
                        bool isDepthwise = false) {
        const Shape from = graph_[input].type.shape;
        const std::int64_t height =
            keepsSize ? 2 * between(0, 2) + 1 : between(1, std::min<std::int64_t>(from[2], 4));
        const std::int64_t width = height == 1 || from[3] < 3 ? 1 : 3;
        Conv2d op{.padding = {height / 2, width / 2, height / 2, width / 2},
                  .groups = isDepthwise ? from[1] : 1};
        if (!keepsSize) {
            op.stride = {between(1, from[2] > 12 ? 3 : 1), between(1, 2)};
            op.padding = {between(0, height - 1), between(0, width / 2), between(0, height - 1),
                          between(0, width / 2)};
            if (from[2] > 12 && between(0, 4) == 0) op.dilation[0] = 2;
        }
        if (between(0, 1) == 0) op.clamp = {0, 6};
        const Shape shape{outputs, from[1] / op.groups, height, width};
        const float deviation = 1 / std::sqrt(static_cast<float>(shape[1] * height * width));
        return add(op, {input, graph_.addConstant(randomTensor(shape, graph_.size(), deviation)),
                        graph_.addConstant(randomTensor({outputs}, graph_.size(), 0.1F))});
    }

    ValueId layer(ValueId input) {
        const Shape from = graph_[input].type.shape;
        switch (from[2] < 4 || from[3] < 3 ? 0 : between(0, lastKind_)) {
            case 0:
            case 1: {
                const ValueId wide = convolution(input, between(16, 40), true);
                const ValueId branch = convolution(
                    convolution(wide, graph_[wide].type.shape[1], true, true), from[1], true);
                return add(Binary{between(0, 3) == 0 ? Binary::Kind::Mul : Binary::Kind::Add,
                                  between(0, 1) == 0 ? Interval{} : Interval{0, 3}},
                           {branch, input});
            }
            case 2: return convolution(input, from[1], false, true);
            case 7: return add(MaxPool2d{{3, 3}, {between(1, 2), 1}, {1, 1, 1, 1}}, {input});
            case 4: return add(AvgPool2d{{2, 2}, {between(1, 2), 1}}, {input});
            case 6: return add(Unary{Unary::Kind::Hardswish}, {input});
            case 3:
                return add(Pad{{0, 0, between(0, 3), 1}, {0, 0, between(0, 3), 0}, 0.5}, {input});
            default: return convolution(input, between(4, 24), false);
        }
    }

    std::mt19937 random_;
    std::int64_t lastKind_;
    Graph graph_;
};

std::size_t ramOf(const Plan& plan) {
    return totalsOn({}, accountOf(plan, 0)).ram;
}

using Runner = std::function<Samples(const Plan&, const Recipe&, const Samples&)>;

/// Returns how many of the smallest plans have stripes.
int expectStripesToChangeNothing(const Recipe& base, unsigned count, const Runner& run) {
    int striped = 0;
    for (unsigned seed = 0; seed < count; ++seed) {
        const Model model = RandomImageNetwork(seed, base.options.empty()).model();
        SCOPED_TRACE(
            fmt::format("seed {}\n{}", seed, printGraph(model.graph, {.elements = false})));
        Recipe recipe = withPorts(base, seed);
        const Samples inputs = randomSamples(model.graph, 2, seed);
        const Plan whole = must(planFor(model, recipe, inputs));
        recipe.maxRam = 1;
        const Plan smallest = must(planFor(model, recipe, inputs));
        EXPECT_LE(ramOf(smallest), ramOf(whole));
        if (smallest.method.instructions.size() <= whole.method.instructions.size()) continue;
        ++striped;
        const Samples expected = run(whole, recipe, inputs);
        EXPECT_EQ(worstError(run(smallest, recipe, inputs), expected), 0);

        recipe.maxRam = ramOf(smallest);
        EXPECT_EQ(ramOf(must(planFor(model, recipe, inputs))), ramOf(smallest));
        recipe.maxRam = (ramOf(smallest) + ramOf(whole)) / 2;
        const Plan between = must(planFor(model, recipe, inputs));
        EXPECT_LE(ramOf(between), recipe.maxRam);
        EXPECT_EQ(worstError(execute(between, recipe, inputs), execute(whole, recipe, inputs)), 0);
    }
    return striped;
}

Samples onPlugIn(const Plan& plan, const Recipe& recipe, const Samples& inputs) {
    return execute(plan, recipe, inputs);
}

TEST(Stripes, GiveTheSameBytesOnThisComputer) {
    EXPECT_GE(expectStripesToChangeNothing(int8For("cortex-m55"), 150, onPlugIn), 75);
    EXPECT_GE(expectStripesToChangeNothing(int8For("cortex-m4"), 40, onPlugIn), 20);
}

TEST(Stripes, GiveTheSameBytesOnArmsFirmware) {
    if (!Corstone::isExpected()) GTEST_SKIP() << "it needs qemu-system-arm and the tool corstone";
    Corstone board;
    const auto onBoard = [&](const Plan& plan, const Recipe&, const Samples& inputs) {
        return board.run(plan, {inputs[0]}).outputs;
    };
    EXPECT_GE(expectStripesToChangeNothing(firmwareRecipe(), 80, onBoard), 30);
}

TEST(Fitting, AnotherOrderAndSlowRamChangeNoAnswer) {
    int spilled = 0;
    for (unsigned seed = 0; seed < 80; ++seed) {
        SCOPED_TRACE(seed);
        const Model model = modelOf(randomGraph(seed));
        const Samples inputs = randomSamples(model.graph, 3, seed);
        Recipe recipe = withPorts(int8For("cortex-m55"), seed);
        const Plan plain = must(planFor(model, recipe, inputs));
        recipe.board = BoardProfile{
            .memory = {.ram = ramOf(plain) - plain.memory.arenaSize / 2, .slowRam = 1 << 20}};
        const Plan fitted = must(planFor(model, recipe, inputs));
        spilled += fitted.memory.slowSize > 0 ? 1 : 0;
        EXPECT_THAT(shortfallsOn(recipe.board->memory, accountOf(fitted, 0)),
                    testing::SizeIs(testing::Le(plain.memory.arenaSize < 1024 ? 1 : 0)));
        EXPECT_EQ(worstError(execute(fitted, recipe, inputs), execute(plain, recipe, inputs)), 0);
    }
    EXPECT_GE(spilled, 20);
}

TEST(Fitting, FinishesOneBranchBeforeItWidensTheNext) {
    const Model model = modelOf(R"(%x = input : float32[1,256]
        %a = expand %x {shape=[64,256]}
        %b = expand %x {shape=[63,256]}
        %c = mean %a {dims=[0]}
        %d = mean %b {dims=[0]}
        %e = add %c %d)");
    EXPECT_GT(must(compile(model, {}, {.target = "cpu"})).memory.arenaSize, 127 * 1024);
    EXPECT_LT(must(compile(model, {}, {.target = "cpu", .maxRam = 80 * 1024})).memory.arenaSize,
              68 * 1024);
}

TEST(Fitting, SlicesAndSumsNeedNoMemoryOfTheirOwn) {
    const Model model = modelOf(R"(%x = input : float32[64,64]
        %a = slice %x {begin=[0,0], size=[32,64]}
        %b = slice %x {begin=[32,0], size=[32,64]}
        %c = add %a %b)");
    Recipe recipe = int8For("cortex-m55");
    recipe.integerIo = true;
    const Samples inputs = randomSamples(model.graph, 2);
    const Plan plan = must(planFor(model, recipe, inputs));
    EXPECT_THAT(kernelsOf(plan), testing::ElementsAre("cortex_m::quantized_add.out"));
    EXPECT_EQ(plan.memory.arenaSize, 64 * 64);
    EXPECT_LE(worstError(execute(plan, recipe, inputs), interpret(model.graph, inputs)), 0.02);
}

class FittedZoo : public Zoo {};

/// The runner prints what it took of its method pool.
TEST_P(FittedZoo, ArmsFirmwareTakesNoMoreThanTheAccountSays) {
    if (!Corstone::isExpected()) GTEST_SKIP() << "it needs qemu-system-arm and the tool corstone";
    const Case model = load(GetParam());
    Recipe recipe = firmwareRecipe();
    recipe.integerIo = true;
    recipe.maxRam = 1;
    const Plan plan = must(planFor(model.model, recipe, model.inputs));
    const Corstone::Run run = Corstone().run(plan, {model.inputs[0]});
    const std::string key = "Method memory: Used: ";
    const std::size_t used = std::stoul(run.log.substr(run.log.rfind(key) + key.size()));
    const std::size_t pool = totalsOn({.copiesInputs = true}, accountOf(plan, 0)).methodPool;
    RecordProperty("above", static_cast<int>(pool - used));
    EXPECT_GE(pool, used);
    EXPECT_LE(pool, used + 4096);
    EXPECT_LE(worstError(run.outputs, execute(plan, recipe, {model.inputs[0]})), 0);
}

TEST_P(FittedZoo, AnswersAlikeAndItsProgramHasThePlansAccount) {
    const Case model = load(GetParam());
    Recipe recipe = int8For("cortex-m55");
    recipe.integerIo = true;
    const Plan whole = must(planFor(model.model, recipe, model.inputs));
    recipe.maxRam = 1;
    const Plan smallest = must(planFor(model.model, recipe, model.inputs));
    EXPECT_LE(ramOf(smallest),
              GetParam() == std::string("mobilenet_v2") ? 400 * 1024 : ramOf(whole));
    EXPECT_EQ(worstError(execute(smallest, recipe, {model.inputs[0]}),
                         execute(whole, recipe, {model.inputs[0]})),
              0);
    const ProgramContents program = must(readProgram(bytesOf(smallest)));
    EXPECT_EQ(totalsOn({}, accountOf(program, *must(program.method("forward")))).ram,
              ramOf(smallest));
}

INSTANTIATE_TEST_SUITE_P(Trained, FittedZoo,
                         testing::Values("resnet8", "ds_cnn", "vww_mobilenet", "mobilenet_v2",
                                         "mobilenet_v1_025", "autoencoder"));

}  // namespace
}  // namespace lowerdeck::test
