#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "compiler_core/quantize/calibrate.h"
#include "compiler_core/quantize/quantizer.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

const Recipe int8{.precision = schemes::a8w8};

Model twoLayers() {
    return modelOf(R"(%x = input : float32[4,2]
                      %w = constant {value=[1,-0.5,0.01,0.02]} : float32[2,2]
                      %b = constant {value=[0.5,0]} : float32[2]
                      %first = linear %x %w %b from first
                      %relu = clamp %first {range=[0,inf]} from relu
                      %second = linear %relu %w %b from second
                      %y = softmax %second {dim=1} from softmax)");
}

std::ptrdiff_t conversionsIn(const Plan& plan) {
    return std::ranges::count_if(plan.graph.nodes, &Node::is<Convert>);
}

TEST(Histogram, PutsEachValueIntoItsBin) {
    const Tensor values = randomTensor({20'003}, 1, 3);
    Histogram histogram;
    histogram.add(values.elements<float>());
    const auto [low, high] = std::ranges::minmax(values.elements<float>());
    EXPECT_EQ(histogram.range(), (Interval{low, high}));

    std::vector<std::uint64_t> expected(Histogram::binCount);
    for (const float value : values.elements<float>()) {
        ++expected.at(
            static_cast<std::size_t>((value - histogram.binStart(0)) / histogram.binWidth()));
    }
    EXPECT_THAT(histogram.counts(), testing::ElementsAreArray(expected));
    EXPECT_GT((high - low) / histogram.binWidth(), Histogram::binCount / 2 - 2);
}

TEST(Histogram, DoesNotDependOnTheOrderOfSamples) {
    Histogram whole;
    Histogram reversed;
    std::vector<Tensor> parts{Tensor::zeros(DType::Float32, {9})};
    for (const float deviation : {1e-3F, 50.0F, 1.0F})
        parts.push_back(randomTensor({9000}, 2, deviation));
    for (const Tensor& part : parts) whole.add(part.elements<float>());
    std::ranges::reverse(parts);
    for (const Tensor& part : parts) {
        Histogram own;
        own.add(part.elements<float>());
        reversed.merge(own);
    }
    EXPECT_TRUE(whole == reversed);
}

TEST(Histogram, NotesValuesThatAreNotFinite) {
    for (const float odd : {NAN, INFINITY}) {
        std::vector<float> values(100, 2);
        values[17] = odd;
        Histogram histogram;
        histogram.add(values);
        EXPECT_FALSE(histogram.allFinite());
        EXPECT_EQ(histogram.range(), (Interval{2, 2}));
        EXPECT_EQ(std::reduce(histogram.counts().begin(), histogram.counts().end()), 99);
    }
}

TEST(Parameters, SpanTheRangeAndHoldZero) {
    EXPECT_EQ(chooseQParams({1, 255}, {}).parameters, (Quantization{{1}, -128}));
    EXPECT_EQ(chooseQParams({-510, -3}, {}).parameters, (Quantization{{2}, 127}));
    EXPECT_EQ(chooseQParams({-10, 117.5}, {}).parameters, (Quantization{{0.5}, -108}));
}

TEST(Quantizer, ConvertsOnlyWherePrecisionChanges) {
    const Model model = twoLayers();
    const Samples samples = randomSamples(model.graph, 8);
    const Plan plan = must(planFor(model, int8, samples));
    EXPECT_EQ(conversionsIn(plan), 2);
    EXPECT_EQ(plan.placements[nodeNamed(plan, "softmax")].floatReason->message(),
              "XNNPACK runs softmax only in float");

    const Node& first = plan.graph[nodeNamed(plan, "first")];
    EXPECT_THAT(plan.graph[first.inputs[1]].type.quantization->scales,
                testing::ElementsAre(testing::FloatEq(1.0F / 127), testing::FloatEq(0.02F / 127)));
    EXPECT_EQ(plan.graph[first.inputs[2]].type.dtype, DType::Int32);
    EXPECT_LE(worstError(execute(plan, samples), interpret(plan.graph, samples)), 0.005);
}

TEST(Quantizer, KeepsANamedNodeInFloat) {
    const Model model = twoLayers();
    Recipe recipe = int8;
    recipe.rules = {{.match = "first", .precision = schemes::fp32}};
    const Plan plan = must(planFor(model, recipe, randomSamples(model.graph, 2)));
    EXPECT_EQ(plan.graph[nodeNamed(plan, "first")].type.dtype, DType::Float32);
    EXPECT_EQ(plan.graph[nodeNamed(plan, "second")].type.dtype, DType::Int8);
}

TEST(Quantizer, RefusesASchemeRatherThanIgnoreAPartOfIt) {
    const Model model = modelOf("%x = input : float32[4]\n %y = abs %x");
    const Recipe recipe{.precision = schemes::a8w8};
    const Statistics statistics = statisticsOf(model, recipe, randomSamples(model.graph, 2));
    const RangeSource ranges = must(RangeSource::create(model.graph, statistics, recipe));
    const Traits traits;
    const auto quantized = [&](QuantScheme scheme) {
        const std::array nodes{NodeScheme{{}, traits}, NodeScheme{scheme, traits}};
        return quantize(model.graph, nodes, ranges, {}, IntegerIo::Off, *model.constants);
    };
    const TypedGraph unnamed = must(quantized({.activations = DType::Int8, .weightBits = 4}));
    EXPECT_EQ(unnamed.graph[2].type.dtype, DType::Int8);
    EXPECT_EQ(quantized({DType::Int8, false, 4, Granularity::Group, 32}).error().message(),
              "8a4w-g32 is not supported");
    EXPECT_FALSE(quantized({.activations = DType::Int8, .dynamic = true, .weightBits = 4}));
    EXPECT_FALSE(quantized({.weightBits = 4}));
}

TEST(Quantizer, LeavesMasksInFloat) {
    const Model model = modelOf(R"(%x = input : float32[2]
                                   %mask = constant {value=[0,-3e38]} : float32[2]
                                   %y = add %x %mask from masked)");
    const Plan plan = must(planFor(model, int8, randomSamples(model.graph, 2)));
    EXPECT_THAT(plan.placements[nodeNamed(plan, "masked")].floatReason->message(),
                HasSubstr("too far for integers"));
}

TEST(Calibration, AddsOnlyWhatAnEditMadeMissing) {
    const Model model = twoLayers();
    EXPECT_EQ(errorOf(compile(model, {}, int8)), "quantizing needs calibration data");
    const Samples samples = randomSamples(model.graph, 5);
    const Statistics before = statisticsOf(model, int8, samples);

    Recipe edited = int8;
    edited.rules = {{"second", false}};
    EXPECT_TRUE(compile(model, before, edited));
    edited.rules = {{"relu", false}};
    EXPECT_EQ(compile(model, before, edited).error().kind, ErrorKind::MissingStatistics);

    SampleList data(samples);
    const Statistics after = must(calibrate(must(simplify(model, edited)), data, before));
    EXPECT_EQ(after.histograms.size(), before.histograms.size() + 1);
    for (const auto& [key, histogram] : before.histograms)
        EXPECT_EQ(after.find(key), histogram.get());
    EXPECT_TRUE(compile(model, after, edited));
}

TEST(Calibration, CarriesStateThroughAllSamples) {
    const Model model = modelOf(R"(%x = input : float32[1]
                                   %total = state {label="total", value=[0]} : float32[1]
                                   %sum = add %total %x
                                   update %total %sum
                                   return %sum)");
    SampleList data(Samples(100, {Tensor::of<float>({1}, {1})}));
    const Statistics statistics = must(calibrate(model.graph, data));
    EXPECT_EQ(statistics.find(model.graph[model.graph.outputs[0]].key)->range(),
              (Interval{1, 100}));
}

TEST(Calibration, NamesTheFirstSampleThatCannotBeRead) {
    struct Damaged final : DataSet {
        [[nodiscard]] std::size_t size() const override { return 50; }
        [[nodiscard]] bool labelled() const override { return false; }
        Result<Sample> read(std::size_t index) override {
            if (index >= 20) return fail("sample {} is damaged", index);
            return Sample{{Tensor::of<float>({1}, {1})}};
        }
    } data;
    const Model model = modelOf("%x = input : float32[1]\n%y = neg %x");
    EXPECT_EQ(errorOf(calibrate(model.graph, data)), "sample 20 is damaged");
}

TEST(Calibration, StopsWhenAsked) {
    const Model model = twoLayers();
    SampleList data(randomSamples(model.graph, 50));
    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(calibrate(model.graph, data, {}, {stop.get_token()}).error().kind,
              ErrorKind::Cancelled);
}

}  // namespace
}  // namespace lowerdeck::test
