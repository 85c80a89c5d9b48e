// How the diagnoses' work grows with the model, counted in LibTorch's allocations.

#include <c10/core/CPUAllocator.h>

#include <cmath>
#include <mutex>

#include "app/workbench/diagnosis/device_executor.h"
#include "tests/app/diagnose/fixture.h"

namespace lowerdeck::test {
namespace {

/// Stands in for LibTorch's allocator while it lives. Each operator allocates its result.
class CountingAllocator final : public c10::Allocator {
public:
    CountingAllocator() { c10::SetCPUAllocator(this); }
    CountingAllocator(const CountingAllocator&) = delete;
    CountingAllocator& operator=(const CountingAllocator&) = delete;
    ~CountingAllocator() override { c10::SetCPUAllocator(inner_); }

    c10::DataPtr allocate(std::size_t bytes) override {
        const std::scoped_lock lock(counts->mutex);
        ++counts->allocations;
        counts->bytes += bytes;
        counts->peakBytes = std::max(counts->peakBytes, counts->bytes);
        auto* block = new Block{inner_->allocate(bytes), bytes, counts};
        return {block->data.get(), block, release, block->data.device()};
    }
    void copy_data(void* to, const void* from, std::size_t bytes) const override {
        default_copy_data(to, from, bytes);
    }

    struct Counts {
        std::mutex mutex;
        std::size_t allocations = 0;
        std::size_t bytes = 0;
        std::size_t peakBytes = 0;
    };
    std::shared_ptr<Counts> counts = std::make_shared<Counts>();

private:
    struct Block {
        c10::DataPtr data;
        std::size_t bytes;
        std::shared_ptr<Counts> counts;
    };

    static void release(void* context) {
        const std::unique_ptr<Block> block(static_cast<Block*>(context));
        const std::scoped_lock lock(block->counts->mutex);
        block->counts->bytes -= block->bytes;
    }

    c10::Allocator* inner_ = c10::GetCPUAllocator();
};

/// Linear layers l0, l1 and so on, each of which turns pairs of values by an angle of its own.
struct Rotations {
    Rotations(int layers, int rows, Recipe start = {}) : recipe(std::move(start)) {
        std::string text = fmt::format("%v0 = input : float32[{},2]\n", rows);
        text += "%b = constant {value=[0,0]} : float32[2]\n";
        for (int i = 0; i < layers; ++i) {
            text += fmt::format(
                "%w{0} = constant {{value=[{2},{3},{4},{2}]}} : float32[2,2]\n"
                "%v{1} = linear %v{0} %w{0} %b from l{0}\n",
                i, i + 1, std::cos(i + 1), -std::sin(i + 1), std::sin(i + 1));
        }
        model = modelOf(text);
        recipe.precision = schemes::a8w8;
        recipe.ranges = RangeMethod::MinMax;
        inputs = randomSamples(model.graph, 1);
        build = buildOf(model, recipe, inputs);
        floats = must(simplify(model, recipe));
    }

    [[nodiscard]] Ranking rank() const {
        SampleList data(inputs);
        return must(rankLayers(floats, build->plan, data));
    }

    Recipe recipe;
    Model model;
    Samples inputs;
    BuildPtr build;
    Graph floats;
};

TEST(Growth, RankingRunsOperatorsInProportionToTheLayers) {
    const auto allocationsFor = [](int layers) {
        const Rotations chain(layers, 4);
        const CountingAllocator allocator;
        EXPECT_EQ(chain.rank().layers.size(), layers);
        return allocator.counts->allocations;
    };
    const std::size_t few = allocationsFor(512);
    EXPECT_GT(few, 32 * 512);
    EXPECT_LT(allocationsFor(1024), few * 9 / 4);  // a run for each layer would take four times
}

TEST(Growth, OfManyLayersTheCostliestAreMeasuredAndTheRestEstimated) {
    Recipe coarse;
    coarse.clips = {{"l17", {-400, 400}}, {"l290", {-100, 100}}};
    const Rotations chain(300, 64, coarse);
    const Ranking ranking = chain.rank();
    EXPECT_THAT(messagesOf(ranking.warnings), testing::HasSubstr("of 300 layers the 54 costliest"));
    std::vector<std::string> leaders;
    for (const RankedLayer& row : std::span(ranking.layers).first(4)) {
        leaders.push_back(row.layer.name);
        EXPECT_FALSE(row.cost.estimated) << row.layer.name;
    }
    // A range counts for the layer that writes it and for the one that reads it.
    EXPECT_THAT(leaders, testing::UnorderedElementsAre("l17", "l18", "l290", "l291"));
    EXPECT_EQ(std::ranges::count(ranking.layers, false,
                                 [](const RankedLayer& row) { return row.cost.estimated; }),
              54);

    const Samples exact = interpret(chain.model.graph, chain.inputs);
    for (std::size_t rank = 0; rank < ranking.layers.size(); rank += 30) {
        const RankedLayer& row = ranking.layers[rank];
        Recipe alone = chain.recipe;
        alone.precision = schemes::fp32;
        alone.rules = {{"node:" + row.layer.name, {}, schemes::a8w8}};
        const Graph graph = must(planFor(chain.model, alone, chain.inputs)).graph;
        Difference difference;
        must(difference.add(interpret(graph, chain.inputs)[0][0], exact[0][0]));
        EXPECT_NEAR(row.cost.snrDb(), difference.snrDb(), row.cost.estimated ? 6 : 0.01)
            << row.layer.name;
    }
}

TEST(Growth, LayerErrorsHoldAFewTensorsHoweverManyLayersThereAre) {
    constexpr int rows = 8192;
    const Rotations chain(40, rows);
    Builder builder{{}};
    DeviceExecutor device(builder, chain.build, runtime());
    SampleList data(chain.inputs);
    const CountingAllocator allocator;
    EXPECT_EQ(
        must(measureLayers(chain.floats, chain.build->plan, false, &device, data)).layers.size(),
        41);
    constexpr std::size_t tensorBytes = sizeof(float) * rows * 2;
    EXPECT_GE(allocator.counts->peakBytes, 3 * tensorBytes);
    EXPECT_LE(allocator.counts->peakBytes, 8 * tensorBytes);
}

}  // namespace
}  // namespace lowerdeck::test
