#include "compiler_core/quantize/ranges.h"

#include <gmock/gmock.h>

#include <cmath>

#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

using enum RangeMethod;
using testing::HasSubstr;

Histogram histogramOf(const std::vector<float>& values) {
    Histogram histogram;
    histogram.add(values);
    return histogram;
}

/// Products of two normal values, which have long tails.
std::vector<float> longTailed() {
    const Tensor first = randomTensor({400'000}, 1);
    const Tensor second = randomTensor({400'000}, 2);
    std::vector<float> values(first.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = first.elements<float>()[i] * std::pow(second.elements<float>()[i], 2.0F);
    return values;
}

/// As the method counts it: what is clipped weighs four times.
double errorOn(Interval range, const std::vector<float>& values) {
    const Quantization qparams = chooseQParams(range, {}).parameters;
    const Tensor all = Tensor::of({std::ssize(values)}, values);
    const Tensor rounded = dequantizeValues(quantizeValues(all, DType::Int8, qparams), qparams);
    double sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const bool clipped = values[i] < range.low || values[i] > range.high;
        sum += (clipped ? 4 : 1) * std::pow(values[i] - rounded.elements<float>()[i], 2);
    }
    return sum;
}

Model chain() {
    return modelOf(R"(%x = input : float32[1,64]
                      %t = tanh %x from squash
                      %s = add %x %t from sum
                      %r = reshape %s {shape=[8,8]} from view
                      %m = mul %r %r from square
                      %y = add %m %r from square)");
}

float scaleOf(const Plan& plan, std::string_view name) {
    return plan.graph[nodeNamed(plan, name)].type.quantization->scale();
}

TEST(Ranges, APercentileCutsThatShareOffEachEnd) {
    std::vector<float> values;
    for (int i = -5000; i < 5000; ++i) values.push_back(static_cast<float>(i));
    const Histogram histogram = histogramOf(values);
    const Interval range = selectRange(histogram, {.ranges = Percentile, .percentile = 99}, {});
    EXPECT_NEAR(range.low, -4900, histogram.binWidth());
    EXPECT_NEAR(range.high, 4900, histogram.binWidth());
    EXPECT_EQ(selectRange(histogram, {.ranges = Percentile, .percentile = 100}, {}),
              histogram.range());
}

TEST(Ranges, LeastSquaresIsAsGoodAsASearchOnTheValuesThemselves) {
    const std::vector<float> values = longTailed();
    const Histogram histogram = histogramOf(values);
    const Interval full = histogram.range();
    double least = errorOn(full, values);
    for (const float below : {1.0F, 0.9F, 0.8F, 0.7F}) {
        for (const float above : {1.0F, 0.9F, 0.8F, 0.7F})
            least = std::min(least, errorOn({below * full.low, above * full.high}, values));
    }
    EXPECT_LT(errorOn(selectRange(histogram, {.ranges = LeastSquares}, {}), values), least / 0.9);
}

TEST(Ranges, LeastSquaresCutsAStrayValueButOnlyWithFewBits) {
    Histogram histogram;
    const Tensor values = randomTensor({100'000}, 3);
    for (int i = 0; i < 100; ++i) histogram.add(values.elements<float>());
    histogram.add(std::vector{100.0F});
    EXPECT_LT(selectRange(histogram, {.ranges = LeastSquares}, {}).high, 40);
    EXPECT_EQ(selectRange(histogram, {.ranges = LeastSquares}, {DType::Int16}).high, 100);
}

TEST(Ranges, LeastSquaresKeepsPixelsExact) {
    std::vector<float> pixels(25'600);
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<float>(i % 256);
    EXPECT_EQ(selectRange(histogramOf(pixels), {.ranges = LeastSquares}, {}), (Interval{0, 255}));
}

TEST(Ranges, AMovingAverageWeighsLaterSamplesMore) {
    const Model model = modelOf("%x = input : float32[2]\n%y = neg %x from negated");
    const auto sample = [](float reach) {
        return std::vector{Tensor::of<float>({2}, {-1, reach})};
    };
    const Statistics statistics = statisticsOf(model, {}, {sample(10), sample(20)});
    const Interval range =
        selectRange(*statistics.find(model.graph[0].key), {.ranges = MovingAverage}, {});
    EXPECT_FLOAT_EQ(range.low, -1);
    EXPECT_FLOAT_EQ(range.high, (0.99 * 10 + 20) / 1.99);
}

TEST(Ranges, EveryMethodCompilesFromTheSameStatisticsAndLeavesOutputsWhole) {
    const Model model = chain();
    const Statistics statistics = statisticsOf(model, {}, randomSamples(model.graph, 50));
    Recipe recipe{.precision = schemes::a8w8, .ranges = MinMax, .percentile = 95};
    const Plan whole = must(compile(model, statistics, recipe));
    for (const RangeMethod method : {MovingAverage, Percentile}) {
        recipe.ranges = method;
        const Plan plan = must(compile(model, statistics, recipe));
        EXPECT_LT(scaleOf(plan, "sum"), 0.9 * scaleOf(whole, "sum"));
        const auto last = [](const Plan& of) { return of.graph[of.graph.size() - 2].type; };
        EXPECT_EQ(last(plan), last(whole));
    }
}

TEST(Ranges, AClipSetsTheScaleOfTheNamedTensor) {
    const Model model = chain();
    const Samples samples = randomSamples(model.graph, 4);
    const std::vector<std::string> names = tensorNames(must(simplify(model, {})));
    EXPECT_THAT(names, testing::IsSupersetOf({"x", "squash", "sum", "square:1", "square"}));

    Recipe recipe{.precision = schemes::a8w8, .clips = {{"squash", {-0.5, 2.05}}}};
    EXPECT_FLOAT_EQ(scaleOf(must(planFor(model, recipe, samples)), "squash"), 0.01F);
    recipe.clips = {{"squosh", {0, 1}}};
    EXPECT_THAT(errorOf(planFor(model, recipe, samples)), HasSubstr("the nearest is 'squash'"));
}

TEST(Ranges, AClipOnAMovementGoesToTheTensorThatItMoves) {
    const Model model = modelOf(R"(%x = input : float32[2,8]
                                   %t = tanh %x from squash
                                   %y = slice %t {begin=[0,0], size=[1,8]} from part)");
    const Recipe recipe{.precision = schemes::a8w8, .clips = {{"part", {0, 2.55}}}};
    EXPECT_FLOAT_EQ(scaleOf(must(planFor(model, recipe, randomSamples(model.graph, 4))), "part"),
                    0.01F);
}

}  // namespace
}  // namespace lowerdeck::test
