#include <gmock/gmock.h>
#include <cstdlib>

#include "app/workbench/experiments/search.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/base/text.h"
#include "compiler_core/compress/compress.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/tune/overlay/tuning_file.h"
#include "compiler_core/tune/sparsity.h"
#include "tests/app/experiments/fixture.h"
#include "tests/compiler_core/harness/zoo.h"

namespace lowerdeck::test {
namespace {

Path samplePath(const std::string& name) {
    return sourceDir() / "resources/sample" / name;
}

/// The trained sample. What is compressed runs on the runtime, on test images.
class Compressing : public testing::Test {
protected:
    Compressing() { ::setenv("XDG_CACHE_HOME", cache.path().c_str(), 1); }
    ~Compressing() override { ::unsetenv("XDG_CACHE_HOME"); }

    /// Through the file that a saved recipe names.
    BuildPtr compressed(Objective objective, Degree degree) {
        plain = must(builder.build(recipe));
        CompressionLadder ladder(plain, objective, cache / "journal");
        rung = must(ladder.rungAt(degree, {}));
        Recipe smaller = recipe;
        smaller.tuned = rung.tuned;
        return must(builder.place(smaller));
    }

    static double top1Of(const Build& build) {
        return Labelled(samplePath("test.npz"), *build.model, 400).top1(build.plan, build.recipe);
    }

    static double productsOf(const Plan& plan) {
        double products = 0;
        for (const Node& node : plan.graph.nodes) products += workOf(plan.graph, node);
        return products;
    }

    TemporaryFolder cache;
    Builder builder{{samplePath("fashion.pt2")}};
    Recipe recipe{.precision = schemes::a8w8,
                  .calibration = DataSource{samplePath("calibration.npz")},
                  .repair = false};
    BuildPtr plain;
    Rung rung;
};

TEST_F(Compressing, FewerLevelsHalveVelasFlash) {
    if (!hasTool("vela")) GTEST_SKIP() << "needs `lowerdeck-cli install vela`";
    recipe.target = "ethos-u55-128";
    const BuildPtr build = compressed(Objective::Flash, {Lever::Levels, 22});
    EXPECT_NEAR(snrDbOf(1, rung.noise), 22, 4);
    EXPECT_LT(must(builder.finish(build))->program.size(),
              must(builder.finish(plain))->program.size() * 55 / 100);
    EXPECT_GE(top1Of(*build), top1Of(*plain) - 1.5);
}

TEST_F(Compressing, SparseLayersStaySparseThroughTrainingAndVelaSkipsTheirZeros) {
    if (!hasTool("vela")) GTEST_SKIP() << "needs `lowerdeck-cli install vela`";
    recipe.target = "ethos-u85-256";
    const BuildPtr build = compressed(Objective::Latency, {Lever::Sparsity, 12, true});
    const Graph& graph = build->plan.graph;
    const auto isSparse = [&](const Node& node) {
        return node.hasWeights() && isTwoOfFour(logicalValues(graph[node.weights()]));
    };
    EXPECT_GE(rung.sparse, 4);
    const double distilledNoise = rung.noise;
    compressed(Objective::Latency, {Lever::Sparsity, 12});
    EXPECT_LT(distilledNoise, rung.noise);
    EXPECT_EQ(std::ranges::count_if(graph.nodes, isSparse), rung.sparse);
    const auto cyclesOf = [&](const BuildPtr& of) {
        return must(builder.finish(of))->plan.reports.at(0).estimate.value().cycles;
    };
    EXPECT_LT(cyclesOf(build), 0.9 * cyclesOf(plain));
    EXPECT_GE(top1Of(*build), top1Of(*plain) - 2);
}

TEST_F(Compressing, FewerChannelsRunOnEveryTarget) {
    const BuildPtr build = compressed(Objective::Latency, {Lever::Channels, 24});
    EXPECT_GT(rung.pruned, 0);
    EXPECT_LT(productsOf(build->plan), 0.9 * productsOf(plain->plan));
    const double top1 = top1Of(*build);
    EXPECT_GE(top1, top1Of(*plain) - 3);
    for (const char* target : {"cortex-m55", "ethos-u55-128"}) {
        Recipe moved = build->recipe;
        moved.target = target;
        EXPECT_NEAR(top1Of(*must(builder.place(moved))), top1, 1.5) << target;
    }
}

TEST_F(Compressing, ASearchStoppedBetweenRungsGoesOn) {
    recipe.target = "cortex-m55";
    recipe.calibration->limit = 60;
    SearchOptions options{
        .data = {samplePath("test.npz"), {}, 200}, .maxLoss = 4, .minimize = Objective::Flash};
    const std::stop_source stop;

    options.observer = [&](const SearchResult& soFar) {
        if (soFar.candidates.back().compression) stop.request_stop();
    };
    EXPECT_EQ(errorOf(search(builder, recipe, libTorch(), options, {stop.get_token()})),
              "cancelled");
    // Two rungs may have the same weights, but each has its own entry in the journal.
    std::map<Path, std::filesystem::file_time_type> written;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(cache.path())) {
        if (entry.path().extension() == ".json" &&
            contains(must(readFile(entry)).text(), "low_rank\""))
            written[entry] = entry.last_write_time();
    }
    EXPECT_FALSE(written.empty());

    options.observer = [&](const SearchResult&) {
        for (const auto& [file, time] : written) EXPECT_EQ(last_write_time(file), time) << file;
    };
    const SearchResult found = must(search(builder, recipe, libTorch(), options));

    const Candidate& winner = found.candidates.at(found.winner.value());
    EXPECT_LT(winner.result.programBytes, found.candidates.front().result.programBytes * 3 / 4);
    EXPECT_EQ(must(builder.build(winner.recipe))->program.size(), winner.result.programBytes);
}

TEST_F(Compressing, ForRamTheWinnerAsksForItsSmallestPlan) {
    recipe.target = "cortex-m55";
    recipe.calibration->limit = 60;
    const std::size_t plainRam = ramOn({}, must(builder.build(recipe))->memory);
    const SearchOptions options{
        .data = {samplePath("test.npz"), {}, 200}, .maxLoss = 4, .minimize = Objective::Ram};
    const SearchResult found = must(search(builder, recipe, libTorch(), options));
    const Candidate& winner = found.candidates.at(found.winner.value());
    const BuildPtr build = must(builder.build(winner.recipe));
    must(requireUsable(*build));
    EXPECT_EQ(ramOn({}, build->memory), ramOf(winner.result));
    EXPECT_LT(ramOf(winner.result), plainRam * 9 / 10);

    recipe.calibration.reset();
    EXPECT_EQ(errorOf(search(builder, recipe, libTorch(), options)),
              "compressing needs calibration data");
}

/// A layer whose weights have rank 8, and then channels that only repeat others.
Model redundantNetwork() {
    Graph graph;
    graph.inputs = {graph.add(Input{"x"}, {}, {DType::Float32, {1, 32, 8, 8}})};
    const auto layer = [&](Conv2d op, ValueId input, const Tensor& weights) {
        const std::int64_t outputs = weights.shape()[0];
        return must(graph.infer(
            op, {input, graph.addConstant(weights),
                 graph.addConstant(Tensor::of({outputs}, std::vector<float>(outputs)))}));
    };
    const auto repeated = [](const Tensor& rows, std::int64_t times) {
        std::vector<float> values;
        for (std::int64_t i = 0; i < times; ++i) appendRange(values, rows.elements<float>());
        Shape shape = rows.shape();
        shape[0] *= times;
        return Tensor::of(shape, std::move(values));
    };
    const ValueId twice =
        layer({.clamp = {0, 6}}, 0, repeated(randomTensor({16, 32, 1, 1}, 1, 0.2F), 2));
    const ValueId each = layer({.padding = {1, 1, 1, 1}, .groups = 32}, twice,
                               repeated(randomTensor({16, 1, 3, 3}, 2, 0.3F), 2));
    const ValueId mixed = must(graph.infer(
        Unary{Unary::Kind::Tanh}, {layer({}, each, randomTensor({32, 32, 1, 1}, 3, 0.1F))}));
    graph.outputs = {
        layer({.padding = {1, 1, 1, 1}}, mixed, repeated(randomTensor({8, 32, 3, 3}, 4, 0.1F), 8))};
    return modelOf(std::move(graph));
}

TEST(Compression, DoesNotTakeAFewSamplesForALowRank) {
    Graph graph;
    graph.inputs = {graph.add(Input{"x"}, {}, {DType::Float32, {1, 256}})};
    graph.outputs = {must(graph.infer(Linear{}, {0, graph.addConstant(randomTensor({256, 256}, 1)),
                                                 graph.addConstant(randomTensor({256}, 2))}))};
    const Model model = modelOf(std::move(graph));
    const Recipe recipe{.precision = schemes::a8w8};
    const Samples samples = randomSamples(model.graph, 20);
    const Statistics statistics = statisticsOf(model, recipe, samples);
    const Plan plan = must(compile(model, statistics, recipe));
    SampleList data(samples);
    Compressor compressor =
        must(Compressor::create({model, statistics, recipe, plan, data}, Objective::Flash, {}));
    EXPECT_EQ(must(compressor.compress(Lever::Channels, noiseAt(22), {})).lowRank, 0);
}

TEST(Compression, FindsRepeatedChannelsThroughADepthwiseLayerAndALowRank) {
    Model model = redundantNetwork();
    Recipe recipe{.precision = schemes::a8w8};
    const Samples samples = randomSamples(model.graph, 40);
    const Statistics statistics = statisticsOf(model, recipe, samples);
    const Plan plan = must(compile(model, statistics, recipe));
    SampleList data(samples);
    Compressor compressor =
        must(Compressor::create({model, statistics, recipe, plan, data}, Objective::Latency, {}));
    const Compression made = must(compressor.compress(Lever::Channels, noiseAt(17), {}));

    const TemporaryFolder folder;
    recipe.tuned = must(saveTuning(made.tuning, folder.path()));
    model.tuning = std::make_shared<const Tuning>(must(loadTuning(*recipe.tuned)));
    const Plan smaller = must(planFor(model, recipe, samples));
    std::vector<std::int64_t> outputs;
    for (const Node& node : smaller.graph.nodes) {
        if (node.hasWeights()) outputs.push_back(node.type.shape[1]);
    }
    EXPECT_THAT(outputs, testing::ElementsAre(16, 16, 32, 8, 64));
    const Samples others = randomSamples(model.graph, 8, 1000);
    EXPECT_LE(worstError(execute(smaller, others), interpret(model.graph, others)), 0.04);
}

}  // namespace
}  // namespace lowerdeck::test
